// The stand-in's physics, navigation and animation. Every collider is a box, and a navigation mesh is a function.

using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public struct LayerMask
    {
        int value;

        public static implicit operator LayerMask(int bits) => new LayerMask { value = bits };
        public static implicit operator int(LayerMask mask) => mask.value;
    }

    public struct Bounds
    {
        public Vector3 center { get; set; }
        public Vector3 extents { get; set; }

        /// <summary>How far along the line it is first met, from 0 to 1; or null.</summary>
        internal float? Entry(Vector3 from, Vector3 to)
        {
            float first = 0, last = 1;
            foreach (Func<Vector3, float> axis in new Func<Vector3, float>[] { v => v.x, v => v.y, v => v.z })
            {
                float low = axis(center - extents - from), high = axis(center + extents - from), way = axis(to - from);
                if (way == 0 && (low >= 0 || high <= 0)) return null;
                if (way == 0) continue;
                first = Math.Max(first, Math.Min(low / way, high / way));
                last = Math.Min(last, Math.Max(low / way, high / way));
            }
            return first < last ? first : (float?)null;
        }
    }

    public abstract class Box : Behaviour
    {
        internal static readonly List<Box> All = new List<Box>();
        internal Vector3 Extents = new Vector3(0.5f, 0.5f, 0.5f);

        protected Box() => All.Add(this);

        public Bounds bounds => new Bounds { center = transform.position, extents = Extents };

        /// <summary>Moves along each axis as far as it can, and tells whether it met a floor.</summary>
        internal bool Slide(Vector3 motion)
        {
            float share = 1;
            foreach (Vector3 part in new[] { new Vector3(motion.x, 0, 0), new Vector3(0, 0, motion.z), new Vector3(0, motion.y, 0) })
            {
                Vector3 from = transform.position;
                IEnumerable<Bounds> grown = All.Where(other => other != this).Select(other => new Bounds { center = other.bounds.center, extents = other.Extents + Extents });
                share = grown.Min(other => other.Entry(from, from + part)) ?? 1;
                if (part.magnitude > 0) transform.position += part * (share < 1 ? Math.Max(share - 1e-4f / part.magnitude, 0) : 1);
            }
            return motion.y < 0 && share < 1;
        }
    }

    public class Collider : Box { }

    public class Collider2D : Box { }

    public sealed class CharacterController : Collider
    {
        public float minMoveDistance { get; set; } = 0.001f;
        public bool isGrounded { get; private set; }

        public void Move(Vector3 motion) => isGrounded = motion.magnitude >= minMoveDistance && Slide(motion);
    }

    public sealed class Rigidbody2D : Component
    {
        bool isOnFloor;

        public Vector2 position => transform.position;
        public Vector2 velocity { get; set; }
        public float gravityScale { get; set; } = 1;
        public bool freezeRotation { get; set; }

        public bool IsTouching(ContactFilter2D contactFilter) => isOnFloor;

        internal void Simulate()
        {
            velocity = (Vector3)velocity + (Vector3)Physics2D.gravity * gravityScale * Time.fixedDeltaTime;
            isOnFloor = GetComponent<Collider2D>().Slide((Vector3)velocity * Time.fixedDeltaTime);
        }
    }

    public struct ContactFilter2D
    {
        public void SetLayerMask(LayerMask layerMask) { }
        public void SetNormalAngle(float minNormalAngle, float maxNormalAngle) { }
    }

    public enum QueryTriggerInteraction { Ignore }

    public struct RaycastHit
    {
        public Collider collider { get; internal set; }
        public float distance { get; internal set; }
    }

    public struct RaycastHit2D
    {
        public Collider2D collider { get; internal set; }
    }

    public static class Physics
    {
        public const int DefaultRaycastLayers = ~4;

        public static Vector3 gravity => new Vector3(0, -9.81f, 0);

        public static void SyncTransforms() { }

        public static int RaycastNonAlloc(Vector3 origin, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction)
        {
            RaycastHit[] hits = Box.All.OfType<Collider>()
                .Select(box => new RaycastHit { collider = box, distance = box.bounds.Entry(origin, origin + direction * maxDistance) * maxDistance ?? 0 })
                .Where(hit => hit.distance > 0).Take(results.Length).ToArray();
            hits.CopyTo(results, 0);
            return hits.Length;
        }
    }

    public static class Physics2D
    {
        public static Vector2 gravity => new Vector2(0, -9.81f);

        public static void SyncTransforms() { }

        public static int Linecast(Vector2 start, Vector2 end, ContactFilter2D contactFilter, List<RaycastHit2D> results)
        {
            results.Clear();
            results.AddRange(Box.All.OfType<Collider2D>().Where(box => box.bounds.Entry(start, end) != null)
                .OrderBy(box => box.bounds.Entry(start, end)).Select(box => new RaycastHit2D { collider = box }));
            return results.Count;
        }
    }

    public sealed class SpriteRenderer : Component
    {
        public bool flipX { get; set; }
    }

    public sealed class AnimationClip : Object
    {
        public float length { get; internal set; }
        public bool isLooping { get; internal set; }
    }

    public sealed class RuntimeAnimatorController : Object
    {
        public AnimationClip[] animationClips { get; internal set; }
    }

    /// <summary>It has a state for each clip.</summary>
    public sealed class Animator : Behaviour
    {
        internal readonly List<string> Played = new List<string>();

        public RuntimeAnimatorController runtimeAnimatorController { get; set; }
        public float speed { get; set; }
        public bool isInitialized => true;

        public static int StringToHash(string name) => name.GetHashCode();

        public string GetLayerName(int layerIndex) => "Base Layer";

        public bool HasState(int layerIndex, int stateID) => ClipOf(stateID) != null;

        public void CrossFadeInFixedTime(int stateHashName, float fixedTransitionDuration, int layer, float fixedTimeOffset) => Played.Add(ClipOf(stateHashName).name);

        AnimationClip ClipOf(int hash) => runtimeAnimatorController.animationClips.FirstOrDefault(clip => StringToHash("Base Layer." + clip.name) == hash);
    }
}

namespace UnityEngine.AI
{
    public enum NavMeshPathStatus { PathComplete, PathPartial }

    public sealed class NavMeshPath
    {
        internal Vector3[] Corners;

        public NavMeshPathStatus status { get; internal set; }

        public int GetCornersNonAlloc(Vector3[] results)
        {
            Corners.CopyTo(results, 0);
            return Corners.Length;
        }
    }

    public struct NavMeshHit
    {
        public Vector3 position { get; set; }
    }

    public struct NavMeshQueryFilter
    {
        public int areaMask { get; set; }
        public int agentTypeID { get; set; }
    }

    public static class NavMesh
    {
        /// <summary>The corners from one place to another, or null if there is no mesh.</summary>
        internal static Func<Vector3, Vector3, Vector3[]> Route { get; set; }

        public static bool SamplePosition(Vector3 sourcePosition, out NavMeshHit hit, float maxDistance, NavMeshQueryFilter filter)
        {
            hit = new NavMeshHit { position = new Vector3(sourcePosition.x, 0, sourcePosition.z) };
            return Math.Abs(sourcePosition.y) <= maxDistance;
        }
    }

    public sealed class NavMeshAgent : Behaviour
    {
        public float radius => 0.5f;
        public float height => 2;
        public float baseOffset => 0;
        public int areaMask => -1;
        public int agentTypeID => 0;
        public bool updateRotation { get; set; } = true;
        public bool isOnNavMesh => IsDestroyed ? throw new InvalidOperationException("It was destroyed.") : NavMesh.Route != null;
        public Vector3 nextPosition => transform.position;

        public void Move(Vector3 offset) => transform.position += isOnNavMesh ? offset : throw new InvalidOperationException("It is on no mesh.");

        public bool CalculatePath(Vector3 targetPosition, NavMeshPath path)
        {
            path.Corners = NavMesh.Route(nextPosition, targetPosition);
            path.status = path.Corners.Last().Equals(targetPosition) ? NavMeshPathStatus.PathComplete : NavMeshPathStatus.PathPartial;
            return true;
        }
    }
}
