using System;
using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>
    /// One member of a <see cref="Mobmind.Crowd"/>. A state is named by its full dotted path, by an ending of it that
    /// is unique, or by an enum member: WindUp stands for <c>WindUp</c>, <c>windup</c> or <c>wind_up</c>.
    /// </summary>
    /// <remarks>
    /// Send, Goto, SetState and Restart run the handlers before they return. Inside a handler they wait their turn instead,
    /// so that a change is never lost and never recursive.
    /// </remarks>
    public sealed unsafe partial class Agent
    {
        internal StateHandler entered, exited, suspended, returned;
        internal CueHandler cue;
        IState[] statesById;

        internal Agent(Crowd crowd, ulong id, int row)
        {
            Crowd = crowd;
            Id = id;
            Row = row;
        }

        /// <summary>It entered a state.</summary>
        public event StateHandler Entered { add => entered += value; remove => entered -= value; }

        /// <summary>It left a state.</summary>
        public event StateHandler Exited { add => exited += value; remove => exited -= value; }

        /// <summary>An interrupt put a state aside.</summary>
        public event StateHandler Suspended { add => suspended += value; remove => suspended -= value; }

        /// <summary>A suspended state is active again.</summary>
        public event StateHandler Returned { add => returned += value; remove => returned -= value; }

        /// <summary>It emitted a cue.</summary>
        public event CueHandler Cue { add => cue += value; remove => cue -= value; }

        /// <summary>The crowd that it belongs to.</summary>
        public Crowd Crowd { get; }

        /// <summary>Its id, which is the same on replicas and after a restore.</summary>
        public ulong Id { get; }

        /// <summary>Its index in the crowd's columns.</summary>
        public int Row { get; }

        /// <summary>Anything of yours, such as its game object.</summary>
        public object UserData { get; set; }

        /// <summary>False once it is despawned, after which its other members throw.</summary>
        public bool IsAlive => Crowd.AgentAt(Row) == this;

        /// <summary>Whether its clock is stopped. A paused agent still takes events.</summary>
        public bool IsPaused
        {
            get => Info().is_paused;
            set => Crowd.Check(Native.mobmind_agent_set_paused(Crowd.Pointer, LiveId, value));
        }

        // After a restore, a later agent may have the id of one that is gone.
        internal ulong LiveId => IsAlive ? Id : throw new MobmindException(ErrorKind.StaleAgent, "this agent was despawned");

        /// <summary>Gives a state an object that runs your code, in place of any that it had.</summary>
        public void AddState(string state, IState behaviour)
        {
            if (behaviour == null) throw new ArgumentNullException(nameof(behaviour));
            uint id = Crowd.FindState(state).id;
            Crowd.WatchUpdates(state);
            if (statesById == null || id >= statesById.Length) Array.Resize(ref statesById, (int)id + 4);
            statesById[id] = behaviour;
        }

        /// <inheritdoc cref="AddState(string, IState)"/>
        public void AddState<TEnum>(TEnum state, IState behaviour) where TEnum : struct, IConvertible =>
            AddState(Crowd.PathOf(state), behaviour);

        /// <summary>Moves to a state. If that is active, it is left and entered again.</summary>
        public void SetState(string state) => Move(state, true);

        /// <inheritdoc cref="SetState(string)"/>
        public void SetState<TEnum>(TEnum state) where TEnum : struct, IConvertible => Move(Crowd.PathOf(state), true);

        /// <summary>Moves to a state, unless it is active.</summary>
        public void Goto(string state) => Move(state, false);

        /// <inheritdoc cref="Goto(string)"/>
        public void Goto<TEnum>(TEnum state) where TEnum : struct, IConvertible => Move(Crowd.PathOf(state), false);

        /// <summary>Stores a variable. Nothing is evaluated until the next step or event. Write an entity before its readings.</summary>
        public void Set(string variable, Value value)
        {
            fixed (byte* name = Crowd.Encode(variable)) Crowd.Check(Native.mobmind_agent_set_any(Crowd.Pointer, LiveId, name, value.ToNative(Crowd.Texts)));
        }

        /// <summary>Sends an event. One that nothing takes is dropped.</summary>
        public void Send(string name) => Send(name, null, 0);

        /// <summary>Sends an event with the first value of its payload.</summary>
        public void Send(string name, Value first)
        {
            MobmindAny value = first.ToNative(Crowd.Texts);
            Send(name, &value, 1);
        }

        /// <summary>Sends an event with the first two values of its payload.</summary>
        public void Send(string name, Value first, Value second)
        {
            MobmindAny* values = stackalloc MobmindAny[2];
            values[0] = first.ToNative(Crowd.Texts);
            values[1] = second.ToNative(Crowd.Texts);
            Send(name, values, 2);
        }

        /// <summary>Sends an event with its payload. Keep the array, and this makes no garbage either.</summary>
        public void Send(string name, params Value[] payload)
        {
            if (payload == null) throw new ArgumentNullException(nameof(payload));
            if (payload.Length > Payload.MostFields)
                throw new MobmindException(ErrorKind.BadArgument, $"no payload has {payload.Length} values");
            MobmindAny* values = stackalloc MobmindAny[Payload.MostFields];
            for (int i = 0; i < payload.Length; i++) values[i] = payload[i].ToNative(Crowd.Texts);
            Send(name, values, payload.Length);
        }

        /// <summary>Starts its chance afresh from a seed.</summary>
        public void Reseed(ulong seed) => Crowd.Check(Native.mobmind_agent_reseed(Crowd.Pointer, LiveId, seed));

        /// <summary>Removes it. No state is left, and hooks that were still due for it are dropped.</summary>
        public void Despawn()
        {
            Crowd.Check(Native.mobmind_agent_despawn(Crowd.Pointer, LiveId));
            Crowd.Forget(this);
        }

        /// <summary>Leaves all its states, with their actions and handlers, and removes it. By the time they hear, it is gone.</summary>
        public void Retire() => Crowd.Retire(this, Native.mobmind_agent_retire(Crowd.Pointer, LiveId));

        /// <summary>
        /// Starts it afresh, as for a pool: it leaves all its states, forgets its variables, timers and history, and
        /// enters as at spawn. It keeps its handlers, state objects, tuning and time scale.
        /// </summary>
        public void Restart() => Crowd.Finish(Crowd.IsInHandler
            ? Native.mobmind_agent_request_restart(Crowd.Pointer, LiveId)
            : Native.mobmind_agent_restart(Crowd.Pointer, LiveId));

        /// <summary>Saves it alone, for <see cref="Crowd.SpawnSaved"/>.</summary>
        public byte[] Save() =>
            Crowd.ReadBytes((crowd, buffer, capacity, count) => Native.mobmind_agent_save(crowd, LiveId, buffer, capacity, count));

        internal IState StateAt(uint id) => statesById != null && id < statesById.Length ? statesById[id] : null;

        void Move(string state, bool reenter)
        {
            MobmindStatus status;
            fixed (byte* name = Crowd.Encode(state))
                status = Crowd.IsInHandler
                    ? Native.mobmind_agent_request_goto(Crowd.Pointer, LiveId, name, reenter)
                    : Native.mobmind_agent_goto(Crowd.Pointer, LiveId, name, reenter);
            if (status == MobmindStatus.NoToken && Crowd.Squads != null) status = Crowd.Squads.Goto(this, state);
            Crowd.Finish(status);
        }

        void Send(string eventName, MobmindAny* payload, int count)
        {
            MobmindStatus status;
            fixed (byte* name = Crowd.Encode(eventName))
                status = Crowd.IsInHandler
                    ? Native.mobmind_agent_request_send_any(Crowd.Pointer, LiveId, name, payload, (UIntPtr)count)
                    : Native.mobmind_agent_send_any(Crowd.Pointer, LiveId, name, payload, (UIntPtr)count);
            Crowd.Finish(status);
        }
    }
}
