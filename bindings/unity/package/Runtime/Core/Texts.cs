using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Mobmind.Interop
{
    /// <summary>One crowd's choices and texts in both forms. Each is converted once, so that values make no garbage.</summary>
    sealed unsafe class Texts
    {
        readonly Crowd crowd;
        readonly Dictionary<long, string> decoded = new Dictionary<long, string>();
        readonly Dictionary<string, IntPtr> members = new Dictionary<string, IntPtr>();
        readonly Dictionary<string, IntPtr> copies = new Dictionary<string, IntPtr>();
        Dictionary<string, IntPtr> choices;

        public Texts(Crowd crowd) => this.crowd = crowd;

        ~Texts()
        {
            foreach (IntPtr copy in copies.Values) Marshal.FreeHGlobal(copy);
        }

        /// <summary>The library gives each text one address.</summary>
        public string Decode(byte* text) =>
            decoded.TryGetValue((long)text, out string known) ? known : decoded[(long)text] = Utf8.Decode(text);

        public byte* Encode(string text, bool isMember)
        {
            choices = choices ?? ReadChoices();
            if ((isMember ? members : choices).TryGetValue(text, out IntPtr found)) return (byte*)found;
            if (isMember)
            {
                foreach (string spelling in Spelling.Of(text))
                    if (choices.TryGetValue(spelling, out found)) return (byte*)(members[text] = found);
            }

            // The library has the last word on a name that is none of the choices.
            if (copies.TryGetValue(text, out found)) return (byte*)found;
            byte[] bytes = Utf8.Encode(text);
            found = copies[text] = Marshal.AllocHGlobal(bytes.Length);
            Marshal.Copy(bytes, 0, found, bytes.Length);
            return (byte*)found;
        }

        public void ForgetChoices()
        {
            choices = null;
            members.Clear();
        }

        Dictionary<string, IntPtr> ReadChoices()
        {
            UIntPtr count = UIntPtr.Zero;
            Native.mobmind_crowd_choices(crowd.Pointer, null, UIntPtr.Zero, &count);
            var names = new IntPtr[(int)count];
            fixed (IntPtr* all = names) crowd.Check(Native.mobmind_crowd_choices(crowd.Pointer, (byte**)all, count, &count));
            var found = new Dictionary<string, IntPtr>();
            foreach (IntPtr name in names) found[Decode((byte*)name)] = name;
            return found;
        }
    }
}
