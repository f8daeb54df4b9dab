using System;
using System.Collections.Generic;
using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>Why a call failed. Except for a cut-off, a task without code and a bug, it changed nothing.</summary>
    public enum ErrorKind
    {
        /// <summary>An argument is out of range, or the call does not suit the crowd as it is.</summary>
        BadArgument,
        /// <summary>The agent was despawned.</summary>
        StaleAgent,
        /// <summary>The brain has nothing of this name, or several states end that way.</summary>
        UnknownName,
        /// <summary>A value is of another type than its variable, param or field.</summary>
        WrongType,
        /// <summary>A step is negative or not finite.</summary>
        BadStep,
        /// <summary>An endless chain of transitions was cut off. The call ran to its end all the same.</summary>
        CutOff,
        /// <summary>A brain has faults, or cannot be read.</summary>
        BadBrain,
        /// <summary>A snapshot or a delta is damaged, or does not fit this crowd.</summary>
        BadData,
        /// <summary>The crowd is a replica.</summary>
        ReadOnly,
        /// <summary>A bug in mobmind. The crowd can only be disposed of.</summary>
        Bug,
        /// <summary>A move to a state that claims a token, when none is free.</summary>
        NoToken,
        /// <summary>A task has no code, and so has failed. Each is reported once.</summary>
        UnimplementedTask,
    }

    /// <summary>The engine refused a call.</summary>
    public class MobmindException : Exception
    {
        internal MobmindException(ErrorKind kind, string message) : base(message) => Kind = kind;

        /// <summary>What went wrong.</summary>
        public ErrorKind Kind { get; }

        /// <summary>The failure of the native call that this thread has just made.</summary>
        internal static unsafe MobmindException Last(MobmindStatus status) =>
            new MobmindException(KindOf(status), Utf8.Decode(Native.mobmind_last_error()));

        static ErrorKind KindOf(MobmindStatus status)
        {
            switch (status)
            {
                case MobmindStatus.StaleAgent: return ErrorKind.StaleAgent;
                case MobmindStatus.UnknownName: return ErrorKind.UnknownName;
                case MobmindStatus.WrongType: return ErrorKind.WrongType;
                case MobmindStatus.BadStep: return ErrorKind.BadStep;
                case MobmindStatus.CutOff: return ErrorKind.CutOff;
                case MobmindStatus.BadData: return ErrorKind.BadData;
                case MobmindStatus.ReadOnly: return ErrorKind.ReadOnly;
                case MobmindStatus.NoToken: return ErrorKind.NoToken;
                case MobmindStatus.Panic: return ErrorKind.Bug;
                default: return ErrorKind.BadArgument;
            }
        }
    }

    /// <summary>A brain did not load. The message shows each fault with its source line.</summary>
    public sealed class BrainException : MobmindException
    {
        internal BrainException(string message, IReadOnlyList<Diagnostic> diagnostics) : base(ErrorKind.BadBrain, message) =>
            Diagnostics = diagnostics;

        /// <summary>The faults. Empty if the main file could not be read.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }
    }

    /// <summary>An error or a warning about a brain file.</summary>
    public sealed class Diagnostic
    {
        readonly string text;

        internal unsafe Diagnostic(MobmindDiagnostic native)
        {
            File = Utf8.Decode(native.file);
            Message = Utf8.Decode(native.message);
            Line = (int)native.line;
            Column = (int)native.column;
            IsError = native.is_error;
            text = Utf8.Decode(native.text);
        }

        /// <summary>The file that holds the fault.</summary>
        public string File { get; }

        /// <summary>Counted from 1.</summary>
        public int Line { get; }

        /// <summary>Counted in characters from 1.</summary>
        public int Column { get; }

        /// <summary>What is wrong and, where known, how to mend it.</summary>
        public string Message { get; }

        /// <summary>False for a warning.</summary>
        public bool IsError { get; }

        /// <summary>All of it as <c>mobmind check</c> prints it.</summary>
        public override string ToString() => text;
    }
}
