using System;
using UnityEngine;
using UnityEngine.AI;

namespace Mobmind
{
    /// <summary>What moves a body's object. These move its transform, and collide with nothing.</summary>
    class Legs
    {
        readonly Component part;

        protected Legs(Component part) => this.part = part;

        /// <summary>Whether the game has destroyed the component, as for a corpse.</summary>
        public bool IsLost => part == null;

        public virtual Vector3 Position => Transform.position;

        public virtual float Gravity => 0;

        public virtual bool IsOnFloor => true;

        protected Transform Transform => part.transform;

        public static Legs Of(GameObject owner)
        {
            if (owner.TryGetComponent(out NavMeshAgent agent)) return new NavigatingLegs(agent);
            if (owner.TryGetComponent(out CharacterController controller)) return new ControllerLegs(controller);
            if (owner.TryGetComponent(out Rigidbody2D rigidbody)) return new RigidLegs(rigidbody);
            return new Legs(owner.transform);
        }

        public virtual void Move(Vector3 velocity, float seconds)
        {
            if (velocity.sqrMagnitude > 0) Transform.position += velocity * seconds;
        }

        /// <summary>Answers a question about a path or a point.</summary>
        public virtual void Route(ref BodyQuery query, BodySize size) { }

        /// <summary>Gives the object back to the game.</summary>
        public virtual void Release() { }
    }

    sealed class ControllerLegs : Legs
    {
        readonly CharacterController controller;
        bool hasMoved;

        public ControllerLegs(CharacterController controller) : base(controller)
        {
            this.controller = controller;
            // Or it would drop the small move by which a standing body finds its floor.
            controller.minMoveDistance = 0;
        }

        public override float Gravity => Math.Max(-Physics.gravity.y, 0);

        // It knows only of the floor that its last move met.
        public override bool IsOnFloor => !hasMoved || controller.isGrounded;

        public override void Move(Vector3 velocity, float seconds)
        {
            if (!controller.enabled || velocity.sqrMagnitude == 0) return;
            controller.Move(velocity * seconds);
            hasMoved = true;
        }
    }

    sealed class RigidLegs : Legs
    {
        readonly Rigidbody2D rigidbody;
        readonly float gravityScale;
        ContactFilter2D floors;
        bool hasMoved;

        public RigidLegs(Rigidbody2D rigidbody) : base(rigidbody)
        {
            this.rigidbody = rigidbody;
            gravityScale = rigidbody.gravityScale;
            rigidbody.freezeRotation = true;
            floors.SetNormalAngle(45, 135);
        }

        public override Vector3 Position => rigidbody.position;

        public override float Gravity => Math.Max(-Physics2D.gravity.y * gravityScale, 0);

        public override bool IsOnFloor => !hasMoved || rigidbody.IsTouching(floors);

        public override void Move(Vector3 velocity, float seconds)
        {
            // The body's velocity has gravity in it.
            rigidbody.gravityScale = 0;
            hasMoved = true;
#if UNITY_6000_0_OR_NEWER
            rigidbody.linearVelocity = velocity;
#else
            rigidbody.velocity = velocity;
#endif
        }

        public override void Release()
        {
            if (IsLost || !hasMoved) return;
            Move(default(Vector3), 0);
            rigidbody.gravityScale = gravityScale;
            hasMoved = false;
        }
    }

    sealed class NavigatingLegs : Legs
    {
        static readonly Vector3[] corners = new Vector3[256];

        readonly NavMeshAgent agent;
        readonly NavMeshPath path = new NavMeshPath();

        public NavigatingLegs(NavMeshAgent agent) : base(agent)
        {
            this.agent = agent;
            agent.updateRotation = false;
        }

        // The transform catches up with the agent only before Update.
        public override Vector3 Position => agent.isOnNavMesh ? agent.nextPosition : Transform.position;

        public override void Move(Vector3 velocity, float seconds)
        {
            if (agent.isOnNavMesh) agent.Move(velocity * seconds);
        }

        public override void Route(ref BodyQuery query, BodySize size)
        {
            if (!agent.isOnNavMesh)
            {
                query.Later();
                return;
            }
            Vector3 from = query.From.ToVector3(), to = query.To.ToVector3();
            float within = query.Question == BodyQuestion.Path ? query.Within : size.Radius;
            var filter = new NavMeshQueryFilter { agentTypeID = agent.agentTypeID, areaMask = agent.areaMask };
            bool isFound = NavMesh.SamplePosition(to, out NavMeshHit near, within + agent.height, filter) && agent.CalculatePath(near.position, path);
            int count = isFound ? path.GetCornersNonAlloc(corners) : 0;
            // A very long path does not fit the buffer.
            Vector3 end = count == 0 || path.status == NavMeshPathStatus.PathComplete ? near.position : corners[count - 1];
            if (count == 0 || Apart(end, to) > within)
            {
                query.Answer(false);
                return;
            }
            int next = 0;
            while (next < count - 1 && Apart(corners[next], from) <= size.Radius / 4) next++;
            if (query.Question == BodyQuestion.Reach) query.AnswerPoint(end.ToBodyPoint());
            else if (next == count - 1 && Apart(corners[next], to) <= size.Radius / 100) query.Answer(true);
            else query.AnswerPoint(corners[next].ToBodyPoint());
        }

        // The mesh lies at the feet, and an object's position anywhere on its body.
        float Apart(Vector3 one, Vector3 other) =>
            Math.Abs(one.y - other.y) > agent.height ? (one - other).magnitude : new Vector3(one.x - other.x, 0, one.z - other.z).magnitude;
    }
}
