using System;
using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>The values of a cue's or a task's fields, in the order declared. It is a copy, and may be kept.</summary>
    public unsafe struct Payload
    {
        internal const int MostFields = 8;

        // An array would be garbage, and a fixed buffer cannot hold a text.
        Value v0, v1, v2, v3, v4, v5, v6, v7;

        /// <summary>How many values there are.</summary>
        public int Count { get; private set; }

        /// <summary>One value.</summary>
        public Value this[int index]
        {
            get
            {
                if ((uint)index >= Count) throw new ArgumentOutOfRangeException(nameof(index));
                switch (index)
                {
                    case 0: return v0;
                    case 1: return v1;
                    case 2: return v2;
                    case 3: return v3;
                    case 4: return v4;
                    case 5: return v5;
                    case 6: return v6;
                    default: return v7;
                }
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
            switch (Count++)
            {
                case 0: v0 = value; break;
                case 1: v1 = value; break;
                case 2: v2 = value; break;
                case 3: v3 = value; break;
                case 4: v4 = value; break;
                case 5: v5 = value; break;
                case 6: v6 = value; break;
                default: v7 = value; break;
            }
        }
    }
}
