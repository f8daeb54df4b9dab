using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>Your code for a task. One object may serve many runs. Give it to <see cref="Agent.AddTask(string, ITask)"/>.</summary>
    public interface ITask
    {
        /// <summary>A run has started, or was handed back after a restore. Answer it now or later.</summary>
        void OnStart(TaskRun run);

        /// <summary>The run is still unanswered after a step of this length, on the agent's own clock.</summary>
        void OnUpdate(TaskRun run, float seconds);

        /// <summary>The run has ended without your answer.</summary>
        void OnCancel(TaskRun run);
    }

    /// <summary>One run of a task. It may be kept: once it has ended, an answer does nothing.</summary>
    public sealed unsafe class TaskRun
    {
        internal ITask Code;

        internal TaskRun(Agent agent, string name, uint ticket, Payload arguments)
        {
            Agent = agent;
            Name = name;
            Ticket = ticket;
            Arguments = arguments;
        }

        /// <summary>Whose it is.</summary>
        public Agent Agent { get; }

        /// <summary>The task's name.</summary>
        public string Name { get; }

        /// <summary>Its number among the agent's runs.</summary>
        public uint Ticket { get; }

        /// <summary>A value for each field, in the order declared.</summary>
        public Payload Arguments { get; }

        /// <summary>The seconds since it started, on the agent's clock.</summary>
        public double Age { get; internal set; }

        /// <summary>The length of the last step that it has seen, on the agent's clock.</summary>
        public float DeltaTime { get; internal set; }

        /// <summary>Whether it started earlier, and comes from a save or from an authority that was joined late.</summary>
        public bool IsRestored { get; internal set; }

        /// <summary>False once it has been answered or cancelled.</summary>
        public bool IsRunning { get; internal set; } = true;

        /// <summary>An argument, by its field's name.</summary>
        public Value this[string field] => Arguments[Agent.Crowd.FindField(Name, field)];

        /// <summary>Says that it has succeeded. On a replica this only ends the run here.</summary>
        public void Finish() => Answer(true, null);

        /// <summary>Says that it has succeeded, with a result.</summary>
        public void Finish(Value result)
        {
            MobmindAny native = Agent.IsAlive ? result.ToNative(Agent.Crowd.Texts) : default(MobmindAny);
            Answer(true, &native);
        }

        /// <summary>Says that it has failed.</summary>
        public void Fail() => Answer(false, null);

        void Answer(bool succeeded, MobmindAny* result)
        {
            if (IsRunning) Agent.Crowd.Answer(Agent, Ticket, this, succeeded, result);
        }
    }
}
