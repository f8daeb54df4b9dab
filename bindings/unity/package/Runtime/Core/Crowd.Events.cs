using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>Hears of a state, by its full dotted path.</summary>
    public delegate void StateHandler(Agent agent, string state);

    /// <summary>Hears of a cue.</summary>
    public delegate void CueHandler(Agent agent, string cue, Payload payload);

    // The native library decides the order of all hooks. This fetches them, and calls what each names.
    public sealed unsafe partial class Crowd
    {
        readonly List<Exception> thrown = new List<Exception>();
        // Agents that are gone, and have yet to hear of their last exits. Their rows may be in use again.
        readonly Dictionary<ulong, Agent> retired = new Dictionary<ulong, Agent>();
        MobmindEntry[] entries = Array.Empty<MobmindEntry>();
        int reading;
        uint loggedKinds = uint.MaxValue;
        float stepSeconds;
        bool keepsLog;
        bool watchesUpdates;

        /// <summary>An agent is new, and its first entries are about to follow. On a replica, set it up here.</summary>
        public event Action<Agent> Spawned;

        /// <summary>An agent is gone.</summary>
        public event Action<Agent> Despawned;

        /// <summary>An agent was restarted. This comes between its exits and its entries.</summary>
        public event Action<Agent> Restarted;

        /// <summary>An agent entered a state.</summary>
        public event StateHandler Entered;

        /// <summary>An agent left a state.</summary>
        public event StateHandler Exited;

        /// <summary>An interrupt put a state aside.</summary>
        public event StateHandler Suspended;

        /// <summary>A suspended state is active again.</summary>
        public event StateHandler Returned;

        /// <summary>An agent emitted a cue.</summary>
        public event CueHandler Cue;

        /// <summary>
        /// If set, what happens waits for <see cref="ReadLog"/> and reaches no handler. That is the fastest way to
        /// run a large crowd, and does not go with <see cref="IState"/> objects.
        /// </summary>
        public bool KeepsLog
        {
            get => keepsLog;
            set
            {
                RefuseInHandler(nameof(KeepsLog));
                if (value && watchesUpdates) throw MixedStyles();
                keepsLog = value;
            }
        }

        internal bool IsInHandler { get; private set; }

        /// <summary>Takes all that has happened since the last reading, in one native call. It needs <see cref="KeepsLog"/>.</summary>
        public Log ReadLog()
        {
            if (!keepsLog) throw new InvalidOperationException("Set KeepsLog before reading the log.");
            int count = TakeLog(loggedKinds);
            return new Log(this, reading, count);
        }

        /// <summary>
        /// Makes <see cref="ReadLog"/> give only these kinds of entry and drop the others, which is faster. Without any, it
        /// gives all again. Handlers are not affected.
        /// </summary>
        public void FilterLog(params EntryKind[] kinds)
        {
            if (kinds == null) throw new ArgumentNullException(nameof(kinds));
            loggedKinds = kinds.Length == 0 ? uint.MaxValue : 0;
            foreach (EntryKind kind in kinds) loggedKinds |= 1u << (int)kind;
        }

        /// <summary>
        /// Runs the handlers that are due, such as those for a new agent's first entries. If one throws, other
        /// states and events still hear, and the exception is thrown at the end.
        /// </summary>
        public void Flush()
        {
            if (IsInHandler) return;
            IsInHandler = true;
            try
            {
                if (!keepsLog && !handle.IsClosed) DeliverLog();
                while (!keepsLog && !handle.IsClosed && (DeliverNext() || !handle.IsClosed && ServeTasks())) { }
            }
            finally { IsInHandler = false; }
            if (thrown.Count > 0) Throw(thrown);
        }

        /// <summary>Empties the list, and throws what it held.</summary>
        internal static void Throw(List<Exception> errors)
        {
            Exception[] all = errors.ToArray();
            errors.Clear();
            if (all.Length > 1) throw new AggregateException(all);
            ExceptionDispatchInfo.Capture(all[0]).Throw();
        }

        /// <summary>Ends a call that may have changed states.</summary>
        internal void Finish(MobmindStatus status)
        {
            Accept(status);
            Flush();
        }

        /// <summary>A call that was cut off has run to its end, so its exception waits for its handlers.</summary>
        internal void Accept(MobmindStatus status)
        {
            if (status == MobmindStatus.CutOff) Keep(MobmindException.Last(status));
            else Check(status);
        }

        internal void Retire(Agent agent, MobmindStatus status)
        {
            Accept(status);
            if (keepsLog) Forget(agent);
            else
            {
                agentsByRow[agent.Row] = null;
                retired.Add(agent.Id, agent);
            }
            Flush();
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal MobmindEntry[] Entries(long wanted)
        {
            if (wanted != reading) RefuseOldLog();
            return entries;
        }

        internal void WatchUpdates(string state)
        {
            if (keepsLog) throw MixedStyles();
            fixed (byte* name = Encode(state)) Check(Native.mobmind_crowd_watch_updates(Pointer, name));
            watchesUpdates = true;
        }

        void Keep(Exception error) => thrown.Add(error);

        void RefuseInHandler(string call)
        {
            if (IsInHandler) throw new InvalidOperationException(call + " cannot be used inside one of the crowd's handlers.");
        }

        static Exception MixedStyles() => new InvalidOperationException("A crowd that keeps its log cannot have IState objects.");

        static void RefuseOldLog() => throw new InvalidOperationException("This log has been replaced by a later one.");

        int TakeLog(uint kinds)
        {
            reading++;
            while (true)
            {
                UIntPtr count;
                MobmindStatus status;
                fixed (MobmindEntry* all = entries) status = Native.mobmind_crowd_read_log_of(Pointer, kinds, all, (UIntPtr)entries.Length, &count);
                if (status != MobmindStatus.ShortBuffer)
                {
                    Check(status);
                    return (int)count;
                }
                entries = new MobmindEntry[(int)count + (int)count / 2];
            }
        }

        /// <summary>The log's entries are always the first hooks, and taking them whole spares a native call for each.</summary>
        void DeliverLog()
        {
            int count = TakeLog(~(1u << (int)MobmindKind.Transition)), current = reading;
            fixed (MobmindEntry* all = entries)
            {
                // A handler may dispose of the crowd, and the payloads with it.
                for (MobmindEntry* entry = all; entry < all + count && reading == current; entry++)
                {
                    try { Deliver(entry); }
                    catch (Exception error) { Keep(error); }
                }
            }
        }

        bool DeliverNext()
        {
            MobmindEntry hook = default(MobmindEntry);
            reading++;
            MobmindStatus status = Native.mobmind_crowd_next_hook(Pointer, &hook);
            try
            {
                Check(status);
                Deliver(&hook);
            }
            catch (Exception error) { Keep(error); }
            return hook.kind != MobmindKind.None;
        }

        void Deliver(MobmindEntry* hook)
        {
            IsCatchingUp = hook->catching_up;
            Agent agent = Find(hook->agent, (int)hook->row);
            if (agent == null && IsReplica && hook->kind == MobmindKind.Spawn) agent = Adopt(hook->agent);
            if (agent == null && !retired.TryGetValue(hook->agent, out agent)) return;

            IState state = agent.StateAt(hook->name.id);
            if (state != null) Run(agent, state, hook->kind);
            string name = TextOf(hook->name);
            switch (hook->kind)
            {
                case MobmindKind.Spawn:
                    if (IsReplica) Doubt(agent);
                    Spawned?.Invoke(agent);
                    break;
                case MobmindKind.Despawn:
                    // An authority forgets its agents at once; this one has been restored since.
                    if (IsReplica) Forget(agent);
                    else if (retired.Remove(agent.Id)) Despawned?.Invoke(agent);
                    break;
                case MobmindKind.TaskStart:
                    Start(agent, hook);
                    break;
                case MobmindKind.TaskCancel:
                    Cancel(agent.FindRun(TicketOf(hook)));
                    break;
                case MobmindKind.Restart:
                    Restarted?.Invoke(agent);
                    break;
                case MobmindKind.Enter:
                    Raise(agent.entered, Entered, agent, name);
                    break;
                case MobmindKind.Exit:
                    Raise(agent.exited, Exited, agent, name);
                    break;
                case MobmindKind.Suspend:
                    Raise(agent.suspended, Suspended, agent, name);
                    break;
                case MobmindKind.Return:
                    Raise(agent.returned, Returned, agent, name);
                    break;
                case MobmindKind.Cue:
                    if (agent.cue == null && Cue == null) break;
                    Payload payload = Payload.From(this, hook);
                    try { agent.cue?.Invoke(agent, name, payload); }
                    catch (Exception error) { Keep(error); }
                    Cue?.Invoke(agent, name, payload);
                    break;
            }
        }

        void Run(Agent agent, IState state, MobmindKind kind)
        {
            try
            {
                switch (kind)
                {
                    case MobmindKind.Enter: state.OnEnter(); break;
                    case MobmindKind.Update: state.OnUpdate(stepSeconds * agent.TimeScale); break;
                    case MobmindKind.Exit: state.OnExit(); break;
                    case MobmindKind.Suspend: (state as ISuspendableState)?.OnSuspend(); break;
                    case MobmindKind.Return: (state as ISuspendableState)?.OnReturn(); break;
                }
            }
            catch (Exception error) { Keep(error); }
        }

        void Raise(StateHandler ofAgent, StateHandler ofCrowd, Agent agent, string state)
        {
            try { ofAgent?.Invoke(agent, state); }
            catch (Exception error) { Keep(error); }
            ofCrowd?.Invoke(agent, state);
        }
    }
}
