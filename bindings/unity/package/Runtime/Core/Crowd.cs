using System;
using System.Collections.Generic;
using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>
    /// The agents that share a brain. Write their inputs, call <see cref="Step"/>, and hear what they did through
    /// events and <see cref="IState"/> objects. One thread at a time may use it.
    /// </summary>
    public sealed unsafe partial class Crowd : IDisposable
    {
        readonly CrowdHandle handle;
        readonly Dictionary<string, string> pathsOfMembers = new Dictionary<string, string>();
        Agent[] agentsByRow = new Agent[16];
        string[] textsById = new string[16];
        byte[] encoded;

        /// <summary>An empty crowd.</summary>
        public Crowd(Brain brain) : this(brain, false) { }

        Crowd(Brain brain, bool isReplica)
        {
            MobmindBrain* source = (brain ?? throw new ArgumentNullException(nameof(brain))).Handle.Pointer;
            MobmindCrowd* crowd;
            Check(isReplica ? Native.mobmind_replica_new(source, &crowd) : Native.mobmind_crowd_new(source, &crowd));
            GC.KeepAlive(brain);
            handle = new CrowdHandle(crowd);
            IsReplica = isReplica;
            Texts = new Texts(this);
        }

        /// <summary>How many agents it has.</summary>
        public int Count => (int)Info().agents;

        /// <summary>The length of its columns. The rows of despawned agents stay, and are used again.</summary>
        public int Rows => (int)Info().rows;

        /// <summary>The seconds that it has been stepped for.</summary>
        public double Time => Info().time;

        /// <summary>Whether its brain has tokens or shared variables, or tells events, and so has a use for <see cref="Mobmind.Squads"/>.</summary>
        public bool UsesSquad
        {
            get
            {
                bool uses;
                Check(Native.mobmind_crowd_uses_squad(Pointer, &uses));
                return uses;
            }
        }

        /// <summary>All agents, in the order of their rows.</summary>
        public AgentList Agents => new AgentList(this);

        /// <summary>The agent that has this row of the columns, or null.</summary>
        public Agent AgentAt(int row) => (uint)row < (uint)agentsByRow.Length ? agentsByRow[row] : null;

        /// <summary>
        /// Adds an agent. Its first entries wait for <see cref="Flush"/> or the next call that changes a state, so
        /// that you can add its states and handlers first.
        /// </summary>
        public Agent Spawn()
        {
            RefuseInAnswer();
            ulong id = 0;
            MobmindStatus status = Native.mobmind_agent_spawn(Pointer, &id);
            return Welcome(status, id);
        }

        /// <summary>Like <see cref="Spawn()"/>, with chance that depends on this seed alone.</summary>
        public Agent Spawn(ulong seed)
        {
            RefuseInAnswer();
            ulong id = 0;
            MobmindStatus status = Native.mobmind_agent_spawn_seeded(Pointer, seed, &id);
            return Welcome(status, id);
        }

        /// <summary>Like <see cref="Spawn()"/>, with variables, tuning and a time scale that apply before it enters any state.</summary>
        public Agent Spawn(SpawnOptions options)
        {
            if (options == null) throw new ArgumentNullException(nameof(options));
            RefuseInAnswer();
            using (var pins = new Pins())
            {
                var settings = new List<MobmindSetting>();
                foreach (KeyValuePair<string, Value> given in options.Values)
                    settings.Add(new MobmindSetting { name = pins.Pin(Utf8.Encode(given.Key)), value = given.Value.ToNative(Texts) });
                ulong id = 0, seed = options.Seed ?? 0;
                Agent agent;
                try
                {
                    fixed (MobmindSetting* all = settings.ToArray())
                    {
                        if (options.Body != null) LookRound(options.Body, 0, all, settings.Count);
                        MobmindStatus status;
                        fixed (byte* squad = options.Squad == null ? null : Encode(options.Squad))
                            status = Native.mobmind_agent_spawn_as(Pointer, all, (UIntPtr)settings.Count, options.TimeScale, squad, options.Seed == null ? null : &seed, &id);
                        agent = Welcome(status, id);
                    }
                }
                finally { if (options.Body != null) DropDraft(); }
                if (options.Body != null) Embody(agent, options.Body);
                return agent;
            }
        }

        /// <summary>
        /// Replaces entities wherever agents hold them. <paramref name="map"/> gives each one's new id, or null for one
        /// that is gone.
        /// </summary>
        public void MapEntities(Func<ulong, ulong?> map)
        {
            UIntPtr count = UIntPtr.Zero;
            Native.mobmind_crowd_entities(Pointer, null, UIntPtr.Zero, &count);
            var held = new ulong[(int)count];
            fixed (ulong* all = held) Check(Native.mobmind_crowd_entities(Pointer, all, count, &count));
            fixed (MobmindEntityChange* all = Changes(held, map)) Check(Native.mobmind_crowd_change_entities(Pointer, all, count));
        }

        /// <summary>Steps every agent that is not paused, with its body, then runs the handlers and the updates.</summary>
        public void Step(double seconds)
        {
            RefuseInHandler(nameof(Step));
            if (hasBodies) Sense(seconds);
            MobmindStatus status = Native.mobmind_crowd_step(Pointer, seconds);
            Accept(status);
            if (hasBodies) Act();
            stepSeconds = (float)seconds;
            ScheduleUpdates();
            Flush();
        }

        /// <summary>Sets where the seeds of agents spawned from now on come from.</summary>
        public void SetSeed(ulong seed) => Check(Native.mobmind_crowd_set_seed(Pointer, seed));

        /// <summary>Overrides a param for this crowd.</summary>
        public void SetParam(string param, Value value)
        {
            fixed (byte* name = Encode(param)) Check(Native.mobmind_crowd_set_param_any(Pointer, name, value.ToNative(Texts)));
        }

        /// <summary>A param's value in this crowd.</summary>
        public Value GetParam(string param)
        {
            MobmindAny value;
            fixed (byte* name = Encode(param)) Check(Native.mobmind_crowd_get_param_any(Pointer, name, &value));
            return Value.From(value, Texts);
        }

        /// <summary>The <see cref="LogEntry.NameId"/> of a state. It lasts as long as the crowd, through reloads too.</summary>
        public int StateId(string state) => (int)FindState(state).id;

        /// <summary>The <see cref="LogEntry.NameId"/> of a cue. It lasts as long as the crowd, through reloads too.</summary>
        public int CueId(string cue)
        {
            MobmindName found;
            fixed (byte* name = Encode(cue)) Check(Native.mobmind_crowd_find_cue(Pointer, name, &found));
            return (int)found.id;
        }

        /// <summary>Frees the native crowd now, rather than when it is collected. Its agents are gone.</summary>
        public void Dispose()
        {
            Squads?.Remove(this);
            handle.Dispose();
            agentsByRow = Array.Empty<Agent>();
            reading++;
        }

        /// <summary>Pass the status of every call that uses this to <see cref="Check"/> or <see cref="Finish"/>.</summary>
        internal MobmindCrowd* Pointer => handle.Pointer;

        internal Texts Texts { get; }

        internal Squads Squads { get; set; }

        internal static MobmindEntityChange[] Changes(ulong[] held, Func<ulong, ulong?> map)
        {
            if (map == null) throw new ArgumentNullException(nameof(map));
            return Array.ConvertAll(held, id =>
            {
                ulong? mapped = map(id);
                return new MobmindEntityChange { old_id = id, new_id = mapped ?? 0, is_gone = mapped == null };
            });
        }

        internal void Check(MobmindStatus status)
        {
            if (status != MobmindStatus.Ok) throw MobmindException.Last(status);
            GC.KeepAlive(handle);
        }

        /// <summary>A name as a C string, valid until the next is encoded.</summary>
        internal byte[] Encode(string name) => Utf8.Encode(name, ref encoded);

        /// <summary>Each name is decoded once, so handlers get strings without garbage.</summary>
        internal string TextOf(MobmindName name) =>
            (name.id < textsById.Length ? textsById[name.id] : null) ?? Learn(name);

        string Learn(MobmindName name)
        {
            if (name.id >= textsById.Length) Array.Resize(ref textsById, (int)name.id * 2);
            return textsById[name.id] = Utf8.Decode(name.text);
        }

        internal MobmindName FindState(string state)
        {
            MobmindName found;
            fixed (byte* name = Encode(state)) Check(Native.mobmind_crowd_find_state(Pointer, name, &found));
            return found;
        }

        /// <summary>The state that an enum member stands for.</summary>
        internal string PathOf<TEnum>(TEnum state) where TEnum : struct, IConvertible
        {
            string member = EnumNames<TEnum>.Of(state);
            if (pathsOfMembers.TryGetValue(member, out string path)) return path;
            MobmindStatus status = MobmindStatus.Ok;
            foreach (string spelling in Spelling.Of(member))
            {
                MobmindName found;
                fixed (byte* name = Encode(spelling)) status = Native.mobmind_crowd_find_state(Pointer, name, &found);
                if (status == MobmindStatus.Ok) return pathsOfMembers[member] = TextOf(found);
            }
            throw MobmindException.Last(status);
        }

        internal Agent Find(ulong id, int row)
        {
            Agent agent = AgentAt(row);
            return agent != null && agent.Id == id ? agent : null;
        }

        internal void Forget(Agent agent)
        {
            agentsByRow[agent.Row] = null;
            CancelAll(agent);
            Despawned?.Invoke(agent);
        }

        Agent Adopt(ulong id)
        {
            var agent = new Agent(this, id, (int)Native.mobmind_agent_row(id));
            if (agent.Row >= agentsByRow.Length) Array.Resize(ref agentsByRow, agent.Row * 2);
            return agentsByRow[agent.Row] = agent;
        }

        Agent Welcome(MobmindStatus status, ulong id)
        {
            // The agent exists all the same, so the caller gets it, and the exception comes with its entries.
            Accept(status);
            return Adopt(id);
        }

        MobmindCrowdInfo Info()
        {
            MobmindCrowdInfo info;
            Check(Native.mobmind_crowd_info(Pointer, &info));
            return info;
        }
    }
}
