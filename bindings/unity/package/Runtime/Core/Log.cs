using System.Runtime.CompilerServices;
using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>What a <see cref="LogEntry"/> says. Later versions may add kinds.</summary>
    public enum EntryKind
    {
        /// <summary>The agent was spawned. Its first entries follow.</summary>
        Spawn = (int)MobmindKind.Spawn,
        /// <summary>The agent was despawned.</summary>
        Despawn = (int)MobmindKind.Despawn,
        /// <summary>It left a state.</summary>
        Exit = (int)MobmindKind.Exit,
        /// <summary>It entered a state.</summary>
        Enter = (int)MobmindKind.Enter,
        /// <summary>A state was put aside by an interrupt.</summary>
        Suspend = (int)MobmindKind.Suspend,
        /// <summary>A suspended state is active again.</summary>
        Return = (int)MobmindKind.Return,
        /// <summary>It emitted a cue.</summary>
        Cue = (int)MobmindKind.Cue,
        /// <summary>It took a transition or was moved. This stands between the exits and the entries.</summary>
        Transition = (int)MobmindKind.Transition,
        /// <summary>It was restarted. This stands between its exits and its entries.</summary>
        Restart = (int)MobmindKind.Restart,
        /// <summary>It started a task, to be answered with <see cref="Agent.Finish"/> or <see cref="Agent.Fail"/>.</summary>
        TaskStart = (int)MobmindKind.TaskStart,
        /// <summary>It no longer wants a task that was running.</summary>
        TaskCancel = (int)MobmindKind.TaskCancel,
    }

    /// <summary>What <see cref="Crowd.ReadLog"/> found, oldest first. It is valid until the log is read again.</summary>
    public struct Log
    {
        readonly Crowd crowd;
        readonly int reading;

        internal Log(Crowd crowd, int reading, int count)
        {
            this.crowd = crowd;
            this.reading = reading;
            Count = count;
        }

        /// <summary>How many entries there are.</summary>
        public int Count { get; }

        /// <summary>For <c>foreach</c>, without garbage.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        /// <summary>Walks a log.</summary>
        public struct Enumerator
        {
            readonly Crowd crowd;
            readonly int reading, count;
            int index;

            internal Enumerator(Log log)
            {
                crowd = log.crowd;
                reading = log.reading;
                count = log.Count;
                index = -1;
            }

            /// <summary>The entry at hand.</summary>
            public LogEntry Current
            {
                // Mono inlines little unless it is told to, and a constructor would pay for a write barrier.
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get => new LogEntry { crowd = crowd, reading = reading, index = index };
            }

            /// <summary>Goes on to the next entry, if there is one.</summary>
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext() => ++index < count;
        }
    }

    /// <summary>One thing that happened to an agent. It is valid until the log is read again.</summary>
    public unsafe struct LogEntry
    {
        internal Crowd crowd;
        // Whole words: Mono copies a struct by words, and stalls on one that was just written in halves.
        internal long reading, index;

        /// <summary>What happened.</summary>
        public EntryKind Kind { [MethodImpl(MethodImplOptions.AggressiveInlining)] get => (EntryKind)crowd.Entries(reading)[index].kind; }

        /// <summary>The agent, or null if it is gone.</summary>
        public Agent Agent => crowd.Find(crowd.Entries(reading)[index].agent, Row);

        /// <summary>The agent's index in the columns.</summary>
        public int Row { [MethodImpl(MethodImplOptions.AggressiveInlining)] get => (int)crowd.Entries(reading)[index].row; }

        /// <summary>The state's full path or the cue's or task's name; for other kinds, empty.</summary>
        public string Name { [MethodImpl(MethodImplOptions.AggressiveInlining)] get => crowd.TextOf(crowd.Entries(reading)[index].name); }

        /// <summary>
        /// A small number for <see cref="Name"/>, to compare or to index a table with. It differs for each state, cue
        /// and task of the crowd: see <see cref="Crowd.StateId"/> and <see cref="Crowd.CueId"/>.
        /// </summary>
        public int NameId { [MethodImpl(MethodImplOptions.AggressiveInlining)] get => (int)crowd.Entries(reading)[index].name.id; }

        /// <summary>A replica is only now entering a state that its authority entered earlier.</summary>
        public bool IsCatchingUp => crowd.Entries(reading)[index].catching_up;

        /// <summary>Which run of a task a start or a cancel is about.</summary>
        public uint Ticket
        {
            get
            {
                MobmindEntry entry = crowd.Entries(reading)[index];
                return crowd.TicketOf(&entry);
            }
        }

        /// <summary>A cue's values, or a task's arguments.</summary>
        public Payload Payload
        {
            get
            {
                MobmindEntry entry = crowd.Entries(reading)[index];
                Payload payload = Payload.From(crowd, &entry);
                System.GC.KeepAlive(crowd);
                return payload;
            }
        }
    }
}
