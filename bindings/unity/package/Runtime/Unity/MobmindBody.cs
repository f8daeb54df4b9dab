using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Scripting;

namespace Mobmind
{
    /// <summary>
    /// Senses and moves for its object's <see cref="MobmindAgent"/>, through a NavMeshAgent, a CharacterController, a
    /// Rigidbody2D or else the transform, and plays its Animator. It reads its fields when the agent spawns or restarts.
    /// </summary>
    [DefaultExecutionOrder(101), DisallowMultipleComponent, RequireComponent(typeof(MobmindAgent)), Preserve]
    public sealed class MobmindBody : MonoBehaviour
    {
        internal enum Movement { Automatic, TopDown, SideOn, Walking, Flying }

        internal enum Facing { Automatic, Turn, None }

        [Serializable, Preserve]
        internal sealed class Sense
        {
            [Preserve] public string name = "";
            [Preserve] public string group = "";
        }

        [SerializeField, Tooltip("Automatic is top-down with a Rigidbody2D or a sprite, and otherwise walking.")] Movement movement = Movement.Automatic;
        [SerializeField, Min(0), Tooltip("Half its width. With 0, that of its collider.")] float radius = 0;
        [SerializeField, Min(0), Tooltip("Of a move that gives none. With 0, eight radii a second.")] float speed = 0;
        [SerializeField, Min(0), Tooltip("Degrees a second. With 0, at once.")] float turnRate = 720;
        [SerializeField, Tooltip("Automatic flips the first sprite in 2D, and turns the object in 3D.")] Facing facing = Facing.Automatic;
        [SerializeField, Tooltip("For art that faces left, or -Z.")] bool artIsReversed = false;
        [SerializeField, Tooltip("The layers that block sight, and that are walls and floors.")] LayerMask rayMask = Physics.DefaultRaycastLayers;
        [SerializeField] List<Transform> waypoints = new List<Transform>();
        [SerializeField, Tooltip("Other groups than the brain's to look for.")] List<Sense> senses = new List<Sense>();

        MobmindAgent mind;
        Agent followed;
        Legs legs;
        BodyAnimator animator;
        SpriteRenderer sprite;
        BodySize size;
        Vector3 position;
        bool is2D, hasFlatPhysics, isReplaced;

        /// <summary>The agent's body, for saves, waypoints and groups.</summary>
        public Body Body => Attach(Mind.Agent);

        internal float Radius => size.Radius;

        /// <summary>The way that it faces; zero until its first step.</summary>
        internal Vector3 Heading { get; private set; }

        MobmindAgent Mind => mind != null ? mind : mind = GetComponent<MobmindAgent>();

        /// <summary>Lets every body within a distance of a point hear a noise there.</summary>
        public static void Noise(Vector3 at, float within) => MobmindAgent.Noise(BodyScene.Own(at), within);

        /// <summary>Knocks it back. This velocity is added to that of its moves, and dies away by itself.</summary>
        public void Push(Vector3 velocity) => Body.Push(velocity.ToBodyPoint());

        /// <summary>Starts the agent and its body afresh where the object now is, as when it comes out of a pool.</summary>
        public void Restart()
        {
            Agent agent = Mind.Agent;
            BodyOptions options = Describe(agent.Crowd);
            Follow(agent);
            agent.Restart(options);
        }

        /// <summary>Looks at the object afresh, for a new body in a crowd.</summary>
        internal BodyOptions Describe(Crowd crowd)
        {
            legs?.Release();
            size = BodySize.Of(gameObject);
            if (size.Radius == 0) size.Radius = size.Feet = 0.5f;
            if (radius > 0) size.Radius = radius;
            legs = Legs.Of(gameObject);
            sprite = GetComponentInChildren<SpriteRenderer>();
            animator = new BodyAnimator(GetComponentInChildren<Animator>());
            BodySpace space = PickSpace();
            is2D = space == BodySpace.TopDown || space == BodySpace.SideOnYUp;
            hasFlatPhysics = is2D && !gameObject.TryGetComponent(out Collider _);
            position = legs.Position;
            Heading = default(Vector3);
            Vector3 way = !is2D ? transform.forward : sprite != null && sprite.flipX ? -transform.right : transform.right;
            var options = new BodyOptions(Entities.IdOf(gameObject).Value, space, size.Radius)
            {
                Position = Own(position),
                Facing = Own(artIsReversed ? -way : way),
                Feet = size.Feet,
                Eyes = size.Middle,
                Speed = speed > 0 ? speed : (float?)null,
                Gravity = legs.Gravity,
                TurnRate = turnRate > 0 ? turnRate : float.PositiveInfinity,
                Answer = Answer,
            };
            foreach (Transform waypoint in waypoints)
                if (waypoint != null) options.Waypoints.Add(Own(waypoint.position));
            ChooseGroups(crowd.Senses(), options.Groups);
            if (crowd.Targets == null) crowd.Troubled += Warn;
            crowd.Targets = BodyScene.Open(is2D);
            return options;
        }

        internal void Follow(Agent agent)
        {
            if (followed != agent) agent.Entered += (own, state) => animator.Enter(own, state);
            followed = agent;
        }

        internal void ReadPose()
        {
            Body body = Attach(Mind.Living);
            if (body == null) return;
            Vector3 before = position;
            position = legs.Position;
            try { body.SetPose(Own(position), Own((position - before) / Time.fixedDeltaTime), legs.IsOnFloor); }
            catch (MobmindException error) { BodyScene.WarnOnce("its body cannot follow it: " + error.Message, this); }
        }

        static void Warn(Agent agent, string text, bool isMistake)
        {
            if (isMistake && agent.UserData is GameObject owner) BodyScene.WarnOnce(text, owner);
        }

        // This component may have been added after the agent spawned.
        Body Attach(Agent agent)
        {
            if (legs != null && legs.IsLost) legs = Legs.Of(gameObject);
            if (agent == null || agent == followed) return agent?.Body;
            agent.AddBody(Describe(agent.Crowd));
            Follow(agent);
            return agent.Body;
        }

        BodySpace PickSpace()
        {
            switch (movement)
            {
                case Movement.TopDown: return BodySpace.TopDown;
                case Movement.SideOn: return BodySpace.SideOnYUp;
                case Movement.Walking: return BodySpace.Walking;
                case Movement.Flying: return BodySpace.Flying;
                default: return legs is RigidLegs || sprite != null && legs.GetType() == typeof(Legs) ? BodySpace.TopDown : BodySpace.Walking;
            }
        }

        void ChooseGroups(IReadOnlyDictionary<string, string> ofBrain, IDictionary<string, string> own)
        {
            foreach (Sense sense in senses)
            {
                if (ofBrain.ContainsKey(sense.name)) own[sense.name] = sense.group;
                else BodyScene.WarnOnce($"its brain has no sense `{sense.name}`", this);
            }
            foreach (KeyValuePair<string, string> sense in ofBrain) BodyScene.Expect(own.TryGetValue(sense.Key, out string group) ? group : sense.Value);
        }

        BodyPoint Own(Vector3 vector) => new BodyPoint(vector.x, vector.y, is2D ? 0 : vector.z);

        void Answer(ref BodyQuery query)
        {
            switch (query.Question)
            {
                case BodyQuestion.Sight:
                case BodyQuestion.Wall:
                case BodyQuestion.Floor: BodyRays.Answer(ref query, transform, rayMask, hasFlatPhysics); break;
                case BodyQuestion.Path:
                case BodyQuestion.Reach: legs.Route(ref query, size); break;
                case BodyQuestion.Animation: animator.Answer(ref query); break;
            }
        }

        void FixedUpdate()
        {
            Agent agent = Mind.Living;
            if (Attach(agent) == null)
            {
                legs?.Release();
                return;
            }
            BodyMotion motion = agent.Body.Motion;
            // A crowd whose components are all disabled takes no step, so this motion may be old.
            if (agent.IsPaused)
            {
                legs.Move(default(Vector3), Time.fixedDeltaTime);
                return;
            }
            // A rigidbody would carry its last velocity into the game's own move.
            if (!motion.IsReplaced || !isReplaced) legs.Move(motion.Velocity.ToVector3(), Time.fixedDeltaTime);
            isReplaced = motion.IsReplaced;
            Show(motion.Facing.ToVector3());
            animator.Show(motion, agent.TimeScale);
        }

        void Show(Vector3 way)
        {
            if (way.Equals(Heading)) return;
            Heading = way;
            if (facing == Facing.None) return;
            if (artIsReversed) way = -way;
            if (!is2D) transform.rotation = Quaternion.LookRotation(way);
            else if (facing == Facing.Turn) transform.rotation = Quaternion.Euler(0, 0, (float)(Math.Atan2(way.y, way.x) * 180 / Math.PI));
            // Going straight up or down, it must not flicker.
            else if (sprite != null && Math.Abs(way.x) > 0.01f) sprite.flipX = way.x < 0;
        }

        void OnEnable() => BodyScene.Bodies.Add(this);

        // It still senses from where the game puts it.
        void OnDisable() => legs?.Release();

        void OnDestroy() => BodyScene.Bodies.Remove(this);
    }
}
