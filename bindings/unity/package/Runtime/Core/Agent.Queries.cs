using System;
using Mobmind.Interop;

namespace Mobmind
{
    // What can be read of an agent. Inside a handler, this is the agent after the whole change.
    public sealed unsafe partial class Agent
    {
        /// <summary>The full path of its first active leaf: without parallel regions, the only one. It is empty until a chooser at the root has picked.</summary>
        public string State
        {
            get
            {
                MobmindName leaf;
                UIntPtr count;
                MobmindStatus status = Native.mobmind_agent_leaves(Crowd.Pointer, LiveId, &leaf, (UIntPtr)1, &count);
                if (status != MobmindStatus.ShortBuffer) Crowd.Check(status);
                return count == UIntPtr.Zero ? "" : Crowd.TextOf(leaf);
            }
        }

        /// <summary>Whether it is in a top-level final state, where it ignores everything.</summary>
        public bool IsFinished => Info().is_finished;

        /// <summary>The full paths of its active leaves, in document order.</summary>
        public string[] ActiveLeaves()
        {
            UIntPtr count = UIntPtr.Zero;
            Native.mobmind_agent_leaves(Crowd.Pointer, LiveId, null, UIntPtr.Zero, &count);
            var leaves = new MobmindName[(int)count];
            fixed (MobmindName* all = leaves) Crowd.Check(Native.mobmind_agent_leaves(Crowd.Pointer, LiveId, all, count, &count));
            return Array.ConvertAll(leaves, Crowd.TextOf);
        }

        /// <summary>Whether a state is active.</summary>
        public bool IsIn(string state) => Info(state).is_active;

        /// <inheritdoc cref="IsIn(string)"/>
        public bool IsIn<TEnum>(TEnum state) where TEnum : struct, IConvertible => IsIn(Crowd.PathOf(state));

        /// <summary>The seconds since a state was entered, if it is active.</summary>
        public double? TimeIn(string state) => Seconds(Info(state).time_in);

        /// <summary>The seconds since a state was last left, if it has been and the brain tracks that.</summary>
        public double? TimeSince(string state) => Seconds(Info(state).time_since);

        /// <summary>An active state's next <c>after</c> delay.</summary>
        public Countdown? Delay(string state)
        {
            MobmindStateInfo info = Info(state);
            return Countdown.From(info.delay_total, info.delay_remaining);
        }

        /// <summary>A timer, if it is running.</summary>
        public Countdown? Timer(string timer)
        {
            double total, remaining;
            fixed (byte* name = Crowd.Encode(timer)) Crowd.Check(Native.mobmind_agent_timer(Crowd.Pointer, LiveId, name, &total, &remaining));
            return Countdown.From(total, remaining);
        }

        /// <summary>A variable's value.</summary>
        public Value Get(string variable)
        {
            MobmindAny value;
            fixed (byte* name = Crowd.Encode(variable)) Crowd.Check(Native.mobmind_agent_get_any(Crowd.Pointer, LiveId, name, &value));
            return Value.From(value, Crowd.Texts);
        }

        /// <summary>Whether any active state has a tag.</summary>
        public bool HasTag(string tag)
        {
            bool found;
            fixed (byte* name = Crowd.Encode(tag)) Crowd.Check(Native.mobmind_agent_has_tag(Crowd.Pointer, LiveId, name, &found));
            return found;
        }

        /// <summary>The number or flag that the innermost active state has under a key; null if it is text or missing.</summary>
        public Value? Data(string key)
        {
            MobmindValue value = Datum(key).value;
            return Value.IsNarrow(value) ? Value.From(value) : (Value?)null;
        }

        /// <summary>The text that the innermost active state has under a key, such as an animation's name; else null.</summary>
        public string TextData(string key)
        {
            MobmindDatum datum = Datum(key);
            return datum.value.kind == (uint)MobmindType.Text ? Crowd.TextOf(datum.text) : null;
        }

        /// <summary>Explains, for people to read, why no transition leads to a state right now.</summary>
        public string WhyNot(string state) => Crowd.ReadText((crowd, buffer, capacity, count) =>
        {
            fixed (byte* name = Crowd.Encode(state)) return Native.mobmind_agent_why_not(crowd, LiveId, name, buffer, capacity, count);
        });

        /// <summary>Explains what an event would do right now, or why it would do nothing.</summary>
        public string WhyNotEvent(string name, params Value[] payload) => Crowd.ReadText((crowd, buffer, capacity, count) =>
        {
            fixed (byte* encoded = Crowd.Encode(name))
            fixed (MobmindAny* values = Array.ConvertAll(payload, value => value.ToNative(Crowd.Texts)))
                return Native.mobmind_agent_why_not_event_any(crowd, LiveId, encoded, values, (UIntPtr)payload.Length, buffer, capacity, count);
        });

        static double? Seconds(double seconds) => seconds < 0 ? (double?)null : seconds;

        MobmindAgentInfo Info()
        {
            MobmindAgentInfo info;
            Crowd.Check(Native.mobmind_agent_info(Crowd.Pointer, LiveId, &info));
            return info;
        }

        MobmindStateInfo Info(string state)
        {
            MobmindStateInfo info;
            fixed (byte* name = Crowd.Encode(state)) Crowd.Check(Native.mobmind_agent_state(Crowd.Pointer, LiveId, name, &info));
            return info;
        }

        MobmindDatum Datum(string key)
        {
            MobmindDatum datum;
            fixed (byte* name = Crowd.Encode(key)) Crowd.Check(Native.mobmind_agent_data(Crowd.Pointer, LiveId, name, &datum));
            return datum;
        }
    }
}
