using System;
using System.Collections.Generic;
using UnityEngine;

namespace Mobmind
{
    /// <summary>
    /// The ids by which brains know game objects. An object gets one when it is first used as a value, and that
    /// means nothing in another run or on another machine. <see cref="Bind"/> gives it one that does.
    /// </summary>
    public static class Entities
    {
        // Unity's own instance ids differ from run to run too, and their API differs between versions.
        static readonly Dictionary<GameObject, ulong> ids = new Dictionary<GameObject, ulong>();
        static readonly Dictionary<ulong, GameObject> objects = new Dictionary<ulong, GameObject>();
        static readonly List<ulong> destroyed = new List<ulong>();

        // From a random start, so that an id from a save or a peer finds no stranger here.
        static ulong nextId = BitConverter.ToUInt64(Guid.NewGuid().ToByteArray(), 8) >> 2 | 1UL << 63;

        internal static Dictionary<ulong, GameObject> Known => objects;

        /// <summary>An object's id; null if it is null or destroyed.</summary>
        public static ulong? IdOf(GameObject target)
        {
            if (target == null) return null;
            if (ids.TryGetValue(target, out ulong id)) return id;
            objects[nextId] = target;
            return ids[target] = nextId++;
        }

        /// <summary>The object that has an id; null if none has, or it was destroyed.</summary>
        public static GameObject Find(ulong id) => objects.TryGetValue(id, out GameObject found) && found != null ? found : null;

        /// <summary>
        /// Gives an object an id of your own, such as its network id or its id in your saves. Components' agents that
        /// hold its old one follow.
        /// </summary>
        public static void Bind(GameObject target, ulong id)
        {
            if (target == null) throw new ArgumentNullException(nameof(target));
            GameObject owner = Find(id);
            if (owner == target) return;
            if (owner != null) throw new ArgumentException($"{owner.name} already has the id {id}.", nameof(id));
            if (objects.TryGetValue(id, out GameObject gone)) ids.Remove(gone);
            if (ids.TryGetValue(target, out ulong old))
            {
                objects.Remove(old);
                Replace(old, id);
            }
            objects[id] = target;
            ids[target] = id;
        }

        /// <summary>Makes none of each entity in a crowd that is no living object. Call it after a restore.</summary>
        public static void ForgetMissing(Crowd crowd) => crowd.MapEntities(IfLiving);

        /// <summary>Likewise for shared variables.</summary>
        public static void ForgetMissing(Squads squads) => squads.MapEntities(IfLiving);

        /// <summary>Unity tells nobody else of an object's end, so this looks, once for each fixed step.</summary>
        internal static void ForgetDestroyed()
        {
            foreach (KeyValuePair<ulong, GameObject> known in objects)
                if (known.Value == null) destroyed.Add(known.Key);
            if (destroyed.Count > 0) Forget();
        }

        internal static void Clear()
        {
            ids.Clear();
            objects.Clear();
        }

        static ulong? IfLiving(ulong id) => Find(id) == null ? (ulong?)null : id;

        static void Forget()
        {
            var gone = new HashSet<ulong>(destroyed);
            destroyed.Clear();
            foreach (ulong id in gone)
            {
                ids.Remove(objects[id]);
                objects.Remove(id);
            }
            MobmindAgent.MapEntities(id => gone.Contains(id) ? (ulong?)null : id);
        }

        static void Replace(ulong old, ulong id) => MobmindAgent.MapEntities(held => held == old ? id : held);
    }
}
