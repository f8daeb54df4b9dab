using System;
using System.Runtime.InteropServices;
using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>The values of a cue's or a task's fields, in the order declared. It is a copy, and may be kept.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Payload
    {
        internal const int MostFields = 8;

        // An array would be garbage, and a fixed buffer holds only primitives. The others are reached from the first.
#pragma warning disable 169, 649
        Value v0, v1, v2, v3, v4, v5, v6, v7;
#pragma warning restore 169, 649

        /// <summary>How many values there are.</summary>
        public int Count { get; private set; }

        /// <summary>One value.</summary>
        public Value this[int index]
        {
            get
            {
                if ((uint)index >= Count) throw new ArgumentOutOfRangeException(nameof(index));
                fixed (Value* all = &v0) return all[index];
            }
        }

        internal static Payload From(Crowd crowd, MobmindEntry* entry)
        {
            var payload = default(Payload);
            for (int i = 0; i < entry->payload_count && i < MostFields; i++)
            {
                if (Value.IsNarrow(entry->payload[i]))
                {
                    payload.Add(Value.From(entry->payload[i]));
                    continue;
                }
                MobmindAny value;
                crowd.Check(Native.mobmind_entry_value(crowd.Pointer, entry, (UIntPtr)i, &value));
                payload.Add(Value.From(value, crowd.Texts));
            }
            return payload;
        }

        internal void Add(Value value)
        {
            fixed (Value* all = &v0) all[Count++] = value;
        }
    }
}
