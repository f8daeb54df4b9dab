using System;
using System.Collections.Generic;
using System.Globalization;
using UnityEngine;
using UnityEngine.Scripting;

namespace Mobmind
{
    /// <summary>
    /// Gives its game object an agent. All components with the same brain share one crowd, which steps once
    /// in each FixedUpdate, after ordinary scripts have written their inputs. Disabling it pauses the agent.
    /// </summary>
    [DefaultExecutionOrder(100), DisallowMultipleComponent, Preserve]
    public sealed class MobmindAgent : MonoBehaviour
    {
        /// <summary>The squad of all components that name none.</summary>
        public const string DefaultSquad = "default";

        sealed class SharedCrowd
        {
            public BrainAsset Asset;
            public Crowd Crowd;
            public int Users;
            public double SteppedAt = double.NaN;
        }

        [Serializable, Preserve]
        internal sealed class Tuning
        {
            [Preserve, Tooltip("A param, or a variable.")] public string name = "";
            [Preserve, Tooltip("A number, true, false or a choice.")] public string value = "";

            public Value Parse()
            {
                if (bool.TryParse(value, out bool flag)) return flag;
                if (float.TryParse(value, NumberStyles.Float, CultureInfo.InvariantCulture, out float number)) return number;
                return Value.FromChoice(value.Trim());
            }
        }

        static readonly Dictionary<BrainAsset, SharedCrowd> crowds = new Dictionary<BrainAsset, SharedCrowd>();
        // What FixedUpdate has reported, and would otherwise report for every object in every step.
        static readonly HashSet<BrainAsset> faulty = new HashSet<BrainAsset>();
        static Squads squads;
        static double preparedAt = double.NaN;
        // Being in a squad costs a little, so the default one exists only once a brain has a use for it.
        static bool usesSquads;
        static bool lacksLibrary;
        static int currentPlay;

        [SerializeField] BrainAsset brain;
        [SerializeField] string squad = "";
        [SerializeField, Tooltip("Params in which this agent differs from the others of its brain.")] List<Tuning> tuning = new List<Tuning>();

        SharedCrowd shared;
        Agent agent;
        bool destroyed;
        int play = currentPlay;

        /// <summary>The brain. Changing it despawns the current agent.</summary>
        public BrainAsset Brain
        {
            get => brain;
            set
            {
                if (value == brain) return;
                Leave();
                brain = value;
            }
        }

        /// <summary>How the agent differs from its crowd. Set it before the agent's first use, as just after Instantiate.</summary>
        public SpawnOptions SpawnOptions { get; set; }

        /// <summary>The name of its squad. Components that name none share <see cref="DefaultSquad"/>, whatever their brains.</summary>
        public string Squad
        {
            get => string.IsNullOrEmpty(squad) ? DefaultSquad : squad;
            set
            {
                squad = value;
                ForgetEarlierPlay();
                if (shared != null && agent.IsAlive) agent.Squad = Squad;
            }
        }

        /// <summary>The components' squads, for token counts, shared variables and saves. They are updated before each step.</summary>
        public static Squads Squads => squads ?? (squads = new Squads());

        /// <summary>
        /// The agent, spawned on first use, so that a script can add its states and handlers in Awake or Start
        /// and still hear of the first entries. After OnDestroy it is the despawned agent, if there was one.
        /// </summary>
        public Agent Agent
        {
            get
            {
                ForgetEarlierPlay();
                if (shared == null && !destroyed) Join();
                return agent;
            }
        }

        /// <summary>The agent, if it has been spawned and is alive.</summary>
        internal Agent Living
        {
            get
            {
                ForgetEarlierPlay();
                return shared != null && agent.IsAlive ? agent : null;
            }
        }

        internal static void Noise(BodyPoint at, float within)
        {
            foreach (SharedCrowd each in crowds.Values) each.Crowd.Noise(at, within);
        }

        internal static void MapEntities(Func<ulong, ulong?> map)
        {
            foreach (SharedCrowd each in crowds.Values) each.Crowd.MapEntities(map);
            squads?.MapEntities(map);
        }

        // Statics outlive Play mode when domain reloading is off, and an object that was never active gets no OnDestroy.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void ForgetCrowds()
        {
            foreach (SharedCrowd left in crowds.Values) left.Crowd.Dispose();
            crowds.Clear();
            squads?.Dispose();
            squads = null;
            usesSquads = false;
            preparedAt = double.NaN;
            Entities.Clear();
            BodyScene.Clear();
            faulty.Clear();
            lacksLibrary = false;
            currentPlay++;
        }

        // Fields outlive Play mode when scene reloading is off too. Awake would be too late to clear
        // them: another script's Awake may ask for the agent first.
        void ForgetEarlierPlay()
        {
            if (play == currentPlay) return;
            play = currentPlay;
            shared = null;
            agent = null;
            destroyed = false;
        }

        void Join()
        {
            if (brain == null)
                throw new InvalidOperationException("The MobmindAgent of " + name + " has no brain.");
            if (!crowds.TryGetValue(brain, out SharedCrowd joined))
            {
                using (Brain compiled = brain.Load())
                    joined = new SharedCrowd { Asset = brain, Crowd = new Crowd(compiled) };
                crowds.Add(brain, joined);
                Squads.Add(joined.Crowd);
                NoteUseOfSquads();
            }
            SpawnOptions options = AllOptions();
            MobmindBody body = GetComponent<MobmindBody>();
            if (body != null) options.Body = body.Describe(joined.Crowd);
            agent = joined.Crowd.Spawn(options);
            if (body != null) body.Follow(agent);
            shared = joined;
            shared.Users++;
            agent.UserData = gameObject;
            agent.IsPaused = !(enabled && gameObject.activeInHierarchy);
        }

        static void NoteUseOfSquads()
        {
            if (usesSquads) return;
            foreach (SharedCrowd each in crowds.Values) usesSquads |= each.Crowd.UsesSquad;
            if (!usesSquads) return;
            foreach (SharedCrowd each in crowds.Values)
                foreach (Agent member in each.Crowd.Agents)
                    if (member.Squad == null) member.Squad = DefaultSquad;
        }

        SpawnOptions AllOptions()
        {
            string named = usesSquads || !string.IsNullOrEmpty(squad) ? Squad : null;
            var options = new SpawnOptions { Squad = SpawnOptions?.Squad ?? named, Seed = SpawnOptions?.Seed, TimeScale = SpawnOptions?.TimeScale ?? 1 };
            foreach (Tuning given in tuning)
                if (!string.IsNullOrWhiteSpace(given.name)) options.Values[given.name.Trim()] = given.Parse();
            if (SpawnOptions != null) foreach (KeyValuePair<string, Value> given in SpawnOptions.Values) options.Values[given.Key] = given.Value;
            return options;
        }

        bool TryJoin()
        {
            if (lacksLibrary || faulty.Contains(brain)) return false;
            try { Join(); }
            catch (DllNotFoundException error)
            {
                lacksLibrary = true;
                Debug.LogError(error.Message, this);
            }
            catch (BrainException error)
            {
                faulty.Add(brain);
                Debug.LogError(error.Message, this);
            }
            catch (MobmindException error) when (SpawnOptions != null || tuning.Count > 0)
            {
                Debug.LogError($"{name} spawns without its options: {error.Message}", this);
                SpawnOptions = null;
                tuning = new List<Tuning>();
                Join();
            }
            return shared != null;
        }

        void Leave()
        {
            ForgetEarlierPlay();
            if (shared == null) return;
            SharedCrowd left = shared;
            shared = null;
            bool isLast = --left.Users == 0;
            // A Despawned handler may throw, or give the same brain to another object.
            if (isLast) crowds.Remove(left.Asset);
            try
            {
                if (agent.IsAlive) agent.Despawn();
            }
            finally
            {
                if (isLast) left.Crowd.Dispose();
            }
        }

        void FixedUpdate()
        {
            ForgetEarlierPlay();
            if (brain == null || (shared == null && !TryJoin())) return;
            if (shared.SteppedAt == Time.fixedTimeAsDouble) return;
            shared.SteppedAt = Time.fixedTimeAsDouble;
            SharedCrowd own = shared;
            try { Prepare(); }
            finally
            {
                // A handler may have taken the crowd's last agent away.
                if (own.Users > 0) own.Crowd.Step(Time.fixedDeltaTime);
            }
        }

        /// <summary>What comes once, before all crowds step.</summary>
        static void Prepare()
        {
            if (preparedAt == Time.fixedTimeAsDouble) return;
            preparedAt = Time.fixedTimeAsDouble;
            Entities.ForgetDestroyed();
            BodyScene.Prepare();
            NoteUseOfSquads();
            if (usesSquads) Squads.Update(Time.fixedDeltaTime);
        }

        void OnEnable() => Pause(false);

        void OnDisable() => Pause(true);

        void OnDestroy()
        {
            ForgetEarlierPlay();
            destroyed = true;
            Leave();
        }

        void Pause(bool paused)
        {
            ForgetEarlierPlay();
            if (shared != null && agent.IsAlive) agent.IsPaused = paused;
        }
    }
}
