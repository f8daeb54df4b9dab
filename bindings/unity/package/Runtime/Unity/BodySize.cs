using System;
using UnityEngine;
using UnityEngine.AI;

namespace Mobmind
{
    /// <summary>An object's size, by its collider or its navigation agent. All zero if it has neither.</summary>
    struct BodySize
    {
        public float Radius;
        /// <summary>How far its feet are below its position, and its middle above.</summary>
        public float Feet, Middle;

        public static BodySize Of(GameObject owner)
        {
            // Colliders follow a moved transform only at the next physics step.
            if (owner.TryGetComponent(out Collider solid))
            {
                Physics.SyncTransforms();
                return Of(solid.bounds, owner);
            }
            if (owner.TryGetComponent(out Collider2D flat))
            {
                Physics2D.SyncTransforms();
                return Of(flat.bounds, owner);
            }
            if (!owner.TryGetComponent(out NavMeshAgent agent)) return default(BodySize);
            return new BodySize { Radius = agent.radius, Feet = Math.Max(agent.baseOffset, 0), Middle = Math.Max(agent.height / 2 - agent.baseOffset, 0) };
        }

        static BodySize Of(Bounds bounds, GameObject owner)
        {
            // Those of a disabled collider are empty.
            if (!(bounds.extents.x > 0)) return default(BodySize);
            float middle = bounds.center.y - owner.transform.position.y;
            return new BodySize { Radius = bounds.extents.x, Feet = Math.Max(bounds.extents.y - middle, 0), Middle = Math.Max(middle, 0) };
        }
    }
}
