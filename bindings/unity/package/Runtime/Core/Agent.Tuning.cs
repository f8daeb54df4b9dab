using Mobmind.Interop;

namespace Mobmind
{
    // How one agent differs from its crowd.
    public sealed unsafe partial class Agent
    {
        /// <summary>The rate of its clock, from 0 to 1,000. Its states' updates get its own seconds.</summary>
        public float TimeScale
        {
            get
            {
                float scale;
                Crowd.Check(Native.mobmind_agent_time_scale(Crowd.Pointer, LiveId, &scale));
                return scale;
            }
            set => Crowd.Check(Native.mobmind_agent_set_time_scale(Crowd.Pointer, LiveId, value));
        }

        /// <summary>Overrides a param for this agent alone, at once.</summary>
        public void Tune(string param, Value value)
        {
            fixed (byte* name = Crowd.Encode(param)) Crowd.Check(Native.mobmind_agent_tune(Crowd.Pointer, LiveId, name, value.ToNative(Crowd.Texts)));
        }

        /// <summary>Gives it its crowd's value of a param again.</summary>
        public void Untune(string param)
        {
            fixed (byte* name = Crowd.Encode(param)) Crowd.Check(Native.mobmind_agent_untune(Crowd.Pointer, LiveId, name));
        }

        /// <summary>A param's value for this agent: its own, or else its crowd's.</summary>
        public Value GetParam(string param)
        {
            MobmindAny value;
            fixed (byte* name = Crowd.Encode(param)) Crowd.Check(Native.mobmind_agent_param(Crowd.Pointer, LiveId, name, &value));
            return Value.From(value, Crowd.Texts);
        }
    }
}
