using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>A compiled brain. It never changes, and crowds made from it outlive it.</summary>
    public sealed unsafe class Brain : IDisposable
    {
        delegate MobmindStatus DiagnosticsCall(MobmindDiagnostic* buffer, UIntPtr capacity, UIntPtr* count);

        Brain(MobmindStatus status, MobmindBrain* brain)
        {
            if (status == MobmindStatus.BadBrain || status == MobmindStatus.MissingFile)
            {
                string message = Utf8.Decode(Native.mobmind_last_error());
                throw new BrainException(message, ReadDiagnostics(Native.mobmind_last_diagnostics));
            }
            Check(status);
            Handle = new BrainHandle(brain);

            byte* name;
            Check(Native.mobmind_brain_name(brain, &name));
            Name = Utf8.Decode(name);
            UIntPtr states;
            Native.mobmind_brain_states(brain, null, UIntPtr.Zero, &states);
            var paths = new IntPtr[(int)states];
            fixed (IntPtr* all = paths) Check(Native.mobmind_brain_states(brain, (byte**)all, states, &states));
            States = Array.ConvertAll(paths, path => Utf8.Decode((byte*)path));
        }

        /// <summary>What messages call it.</summary>
        public string Name { get; }

        /// <summary>The full paths of all states, in document order.</summary>
        public IReadOnlyList<string> States { get; }

        internal BrainHandle Handle { get; }

        /// <summary>Reads a TOML or SCXML file, and those that it includes, from disk.</summary>
        /// <exception cref="BrainException">It has faults, or cannot be read.</exception>
        public static Brain Open(string path)
        {
            Library.Require();
            MobmindBrain* brain;
            MobmindStatus status;
            fixed (byte* name = Utf8.Encode(path)) status = Native.mobmind_brain_open(name, &brain);
            return new Brain(status, brain);
        }

        /// <summary>Reads the text of a brain. It is SCXML if the file name ends in <c>.scxml</c>.</summary>
        /// <exception cref="BrainException">It has faults.</exception>
        public static Brain Parse(string text, string fileName = "brain.toml") => Load(fileName, Encoding.UTF8.GetBytes(text));

        /// <summary>
        /// Reads a brain from memory. <paramref name="readInclude"/> is asked once for each included file, by its
        /// path joined to the folder of the file that names it. It returns null, or throws
        /// FileNotFoundException, if there is none.
        /// </summary>
        /// <exception cref="BrainException">It has faults.</exception>
        public static Brain Load(string fileName, byte[] bytes, Func<string, byte[]> readInclude = null)
        {
            if (bytes == null) throw new ArgumentNullException(nameof(bytes));
            Library.Require();
            using (var pins = new Pins())
            {
                var files = new List<MobmindFile> { pins.File(fileName, bytes) };
                // Native code never calls back, so it is asked again with each file that it lacked.
                while (true)
                {
                    MobmindBrain* brain;
                    MobmindStatus status;
                    fixed (MobmindFile* all = files.ToArray()) status = Native.mobmind_brain_load(all, (UIntPtr)files.Count, &brain);
                    if (status != MobmindStatus.MissingFile || readInclude == null) return new Brain(status, brain);

                    string missing = Utf8.Decode(Native.mobmind_last_missing_file());
                    byte[] included = TryRead(readInclude, missing);
                    if (included != null) files.Add(pins.File(missing, included));
                    else readInclude = null;
                }
            }
        }

        /// <summary>A brain without a file: bare states, between which only your code moves. Dotted paths nest.</summary>
        public static Brain FromStates(params string[] paths) => FromStates("states", paths);

        /// <summary>A brain without a file, with a state for each member of an enum. The first declared is the initial one.</summary>
        public static Brain FromEnum<TEnum>() where TEnum : struct, IConvertible
        {
            EnumNames<TEnum>.RequireEnum();
            IEnumerable<FieldInfo> members = typeof(TEnum).GetFields(BindingFlags.Public | BindingFlags.Static);
            return FromStates(typeof(TEnum).Name, members.OrderBy(member => member.MetadataToken).Select(member => member.Name).ToArray());
        }

        /// <summary>The design warnings of <c>mobmind check</c>.</summary>
        public IReadOnlyList<Diagnostic> Warnings()
        {
            Diagnostic[] warnings = ReadDiagnostics((buffer, capacity, count) =>
                Native.mobmind_brain_warnings(Handle.Pointer, buffer, capacity, count));
            GC.KeepAlive(Handle);
            return warnings;
        }

        /// <summary>Frees the native brain now, rather than when it is collected.</summary>
        public void Dispose() => Handle.Dispose();

        static Brain FromStates(string name, string[] paths)
        {
            Library.Require();
            using (var pins = new Pins())
            {
                MobmindBrain* brain;
                MobmindStatus status;
                fixed (IntPtr* all = paths.Select(path => (IntPtr)pins.Pin(Utf8.Encode(path))).ToArray())
                    status = Native.mobmind_brain_from_states(pins.Pin(Utf8.Encode(name)), (byte**)all, (UIntPtr)paths.Length, &brain);
                return new Brain(status, brain);
            }
        }

        static byte[] TryRead(Func<string, byte[]> read, string path)
        {
            try { return read(path); }
            catch (Exception error) when (error is FileNotFoundException || error is DirectoryNotFoundException) { return null; }
        }

        static Diagnostic[] ReadDiagnostics(DiagnosticsCall call)
        {
            UIntPtr count;
            call(null, UIntPtr.Zero, &count);
            var native = new MobmindDiagnostic[(int)count];
            fixed (MobmindDiagnostic* all = native) Check(call(all, count, &count));
            return Array.ConvertAll(native, diagnostic => new Diagnostic(diagnostic));
        }

        static void Check(MobmindStatus status)
        {
            if (status != MobmindStatus.Ok) throw MobmindException.Last(status);
        }
    }
}
