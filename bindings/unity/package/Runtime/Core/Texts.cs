using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Mobmind.Interop
{
    /// <summary>Choices and texts in both forms, for one crowd or for none. Each is converted once, so that values make no garbage.</summary>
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
            if (isMember && Spells(text)) return (byte*)members[text];
            if (choices.TryGetValue(text, out IntPtr found)) return (byte*)found;

            // The library has the last word on a name that is none of the choices.
            if (copies.TryGetValue(text, out found)) return (byte*)found;
            byte[] bytes = Utf8.Encode(text);
            found = copies[text] = Marshal.AllocHGlobal(bytes.Length);
            Marshal.Copy(bytes, 0, found, bytes.Length);
            return (byte*)found;
        }

        /// <summary>Whether the brain has a choice for an enum's member.</summary>
        public bool Spells(string member)
        {
            if (members.ContainsKey(member)) return true;
            choices = choices ?? ReadChoices();
            foreach (string spelling in Spelling.Of(member))
            {
                if (!choices.TryGetValue(spelling, out IntPtr found)) continue;
                members[member] = found;
                return true;
            }
            return false;
        }

        public void ForgetChoices()
        {
            choices = null;
            members.Clear();
        }

        Dictionary<string, IntPtr> ReadChoices()
        {
            var found = new Dictionary<string, IntPtr>();
            if (crowd == null) return found;
            UIntPtr count = UIntPtr.Zero;
            Native.mobmind_crowd_choices(crowd.Pointer, null, UIntPtr.Zero, &count);
            var names = new IntPtr[(int)count];
            fixed (IntPtr* all = names) crowd.Check(Native.mobmind_crowd_choices(crowd.Pointer, (byte**)all, count, &count));
            foreach (IntPtr name in names) found[Decode((byte*)name)] = name;
            return found;
        }
    }
}
