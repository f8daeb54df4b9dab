using UnityEngine;

namespace Mobmind
{
    /// <summary>Game objects as entities, and vectors as points.</summary>
    public static class UnityValues
    {
        /// <summary>The object as an entity; none if it is null or destroyed.</summary>
        public static Value ToValue(this GameObject target) => Value.FromEntity(Entities.IdOf(target));

        /// <summary>The vector as a point.</summary>
        public static Value ToValue(this Vector3 point) => Value.FromPoint(point.x, point.y, point.z);

        /// <summary>The vector as a point whose z is zero.</summary>
        public static Value ToValue(this Vector2 point) => Value.FromPoint(point.x, point.y);

        /// <summary>The entity's object; null for none, and for one that was destroyed.</summary>
        public static GameObject ToGameObject(this Value value) => value.IsNone ? null : Entities.Find(value.Entity.Value);

        /// <summary>The point, or where the entity's object is; null if there is neither.</summary>
        public static Vector3? ToVector3(this Value value)
        {
            if (value.Kind == ValueKind.Point) return new Vector3(value.X, value.Y, value.Z);
            GameObject target = value.ToGameObject();
            return target == null ? (Vector3?)null : target.transform.position;
        }

        /// <summary>The vector as a body takes it.</summary>
        public static BodyPoint ToBodyPoint(this Vector3 vector) => new BodyPoint(vector.x, vector.y, vector.z);

        /// <summary>A body's point as a vector.</summary>
        public static Vector3 ToVector3(this BodyPoint point) => new Vector3(point.X, point.Y, point.Z);

        /// <summary>Stores an object in an entity variable.</summary>
        public static void Set(this Agent agent, string variable, GameObject target) => agent.Set(variable, target.ToValue());

        /// <summary>Stores a vector in a point variable.</summary>
        public static void Set(this Agent agent, string variable, Vector3 point) => agent.Set(variable, point.ToValue());
    }
}
