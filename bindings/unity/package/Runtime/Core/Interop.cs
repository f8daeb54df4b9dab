using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Mobmind.Interop
{
    static unsafe class Library
    {
        /// <summary>Comes before making a brain, which every other native call needs.</summary>
        public static void Require()
        {
            try { Native.mobmind_version(); }
            catch (Exception error) when (error is DllNotFoundException || error is BadImageFormatException || error is EntryPointNotFoundException)
            {
                string system = RuntimeInformation.OSDescription.Trim() + " on " + RuntimeInformation.ProcessArchitecture;
                throw new DllNotFoundException(
                    $"mobmind's native library, mobmind_c, is missing or cannot be loaded on {system}. " +
                    "Install a package that has it for this platform; on macOS, also remove its quarantine, as the installation page says.", error);
            }
        }
    }

    sealed unsafe class BrainHandle : SafeHandle
    {
        public BrainHandle(MobmindBrain* brain) : base(IntPtr.Zero, true) => SetHandle((IntPtr)brain);

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Valid while this handle is reachable: follow each use with GC.KeepAlive.</summary>
        public MobmindBrain* Pointer => IsClosed ? throw new ObjectDisposedException(nameof(Brain)) : (MobmindBrain*)handle;

        protected override bool ReleaseHandle()
        {
            Native.mobmind_brain_free((MobmindBrain*)handle);
            return true;
        }
    }

    sealed unsafe class CrowdHandle : SafeHandle
    {
        public CrowdHandle(MobmindCrowd* crowd) : base(IntPtr.Zero, true) => SetHandle((IntPtr)crowd);

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Valid while this handle is reachable: follow each use with GC.KeepAlive.</summary>
        public MobmindCrowd* Pointer => IsClosed ? throw new ObjectDisposedException(nameof(Crowd)) : (MobmindCrowd*)handle;

        protected override bool ReleaseHandle()
        {
            Native.mobmind_crowd_free((MobmindCrowd*)handle);
            return true;
        }
    }

    sealed unsafe class SquadsHandle : SafeHandle
    {
        public SquadsHandle(MobmindSquads* squads) : base(IntPtr.Zero, true) => SetHandle((IntPtr)squads);

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Valid while this handle is reachable: follow each use with GC.KeepAlive.</summary>
        public MobmindSquads* Pointer => IsClosed ? throw new ObjectDisposedException(nameof(Squads)) : (MobmindSquads*)handle;

        protected override bool ReleaseHandle()
        {
            Native.mobmind_squads_free((MobmindSquads*)handle);
            return true;
        }
    }

    sealed unsafe class TargetsHandle : SafeHandle
    {
        public TargetsHandle(MobmindTargets* targets) : base(IntPtr.Zero, true) => SetHandle((IntPtr)targets);

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Valid while this handle is reachable: follow each use with GC.KeepAlive.</summary>
        public MobmindTargets* Pointer => IsClosed ? throw new ObjectDisposedException(nameof(Targets)) : (MobmindTargets*)handle;

        protected override bool ReleaseHandle()
        {
            Native.mobmind_targets_free((MobmindTargets*)handle);
            return true;
        }
    }

    sealed unsafe class Pins : IDisposable
    {
        readonly List<GCHandle> handles = new List<GCHandle>();

        public byte* Pin(byte[] bytes)
        {
            handles.Add(GCHandle.Alloc(bytes, GCHandleType.Pinned));
            return (byte*)handles[handles.Count - 1].AddrOfPinnedObject();
        }

        public MobmindFile File(string name, byte[] bytes) =>
            new MobmindFile { name = Pin(Utf8.Encode(name)), bytes = Pin(bytes), length = (UIntPtr)bytes.Length };

        public void Dispose() => handles.ForEach(handle => handle.Free());
    }

    /// <summary>A native call that writes into the caller's buffer, and tells the size that it needs.</summary>
    unsafe delegate MobmindStatus Filler(MobmindCrowd* crowd, byte* buffer, UIntPtr capacity, UIntPtr* count);

    static unsafe class Utf8
    {
        static readonly Encoding strict = new UTF8Encoding(false, true);

        /// <summary>Writes a C string into <paramref name="buffer"/>, which grows if it must.</summary>
        public static byte[] Encode(string text, ref byte[] buffer)
        {
            if (text == null) throw new ArgumentNullException(nameof(text), "A name is null.");
            if (buffer == null || buffer.Length <= text.Length * 3) buffer = new byte[text.Length * 3 + 64];
            byte[] bytes = buffer;
            // Most names are short and ASCII, and copying one costs less than starting the encoder.
            int length = 0;
            for (; length < text.Length; length++)
            {
                char letter = text[length];
                if (letter == 0 || letter > 127) break;
                bytes[length] = (byte)letter;
            }
            if (length < text.Length)
            {
                if (text.IndexOf('\0') >= 0) throw new ArgumentException("A name holds a NUL character.");
                length = strict.GetBytes(text, 0, text.Length, bytes, 0);
            }
            bytes[length] = 0;
            return bytes;
        }

        public static byte[] Encode(string text)
        {
            byte[] buffer = null;
            return Encode(text, ref buffer);
        }

        public static string Decode(byte* text)
        {
            int length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }
    }
}
