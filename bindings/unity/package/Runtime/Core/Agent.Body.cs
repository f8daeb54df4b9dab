using Mobmind.Interop;

namespace Mobmind
{
    // An agent's body.
    public sealed unsafe partial class Agent
    {
        /// <summary>Its body, or null. <see cref="SpawnOptions.Body"/> gives it one.</summary>
        public Body Body { get; internal set; }

        /// <summary>Gives it a new body, as after <see cref="Crowd.SpawnSaved"/>. No state is entered or left.</summary>
        public void AddBody(BodyOptions options) => Crowd.MakeBody(this, options);

        /// <summary>
        /// Like <see cref="Restart()"/>, with a new body, which looks round before the first actions. Inside a handler
        /// those have no readings.
        /// </summary>
        public void Restart(BodyOptions options)
        {
            if (Crowd.IsInHandler)
            {
                AddBody(options);
                Restart();
                return;
            }
            try
            {
                Crowd.LookRound(options, LiveId, null, 0);
                Crowd.Accept(Native.mobmind_agent_restart(Crowd.Pointer, LiveId));
            }
            finally { Crowd.DropDraft(); }
            Crowd.Embody(this, options);
            Crowd.Flush();
        }
    }
}
