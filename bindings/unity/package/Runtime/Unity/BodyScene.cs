using System.Collections.Generic;
using UnityEngine;

namespace Mobmind
{
    /// <summary>The objects that bodies can sense and go to: members of groups, and all that have been used as entities.</summary>
    static class BodyScene
    {
        // After so many seconds, a group that has never had a member is most likely misspelt.
        const double Patience = 5;
        // Solid bodies stop just short of overlapping, and are then touching.
        const float Skin = 1.05f;

        static readonly Dictionary<GameObject, MobmindTarget> members = new Dictionary<GameObject, MobmindTarget>();
        static readonly Dictionary<ulong, BodySize> placed = new Dictionary<ulong, BodySize>();
        static readonly List<ulong> stale = new List<ulong>();
        static readonly HashSet<GameObject> changed = new HashSet<GameObject>();
        static readonly HashSet<string> filled = new HashSet<string>(), warnings = new HashSet<string>();
        static readonly Dictionary<string, double> awaited = new Dictionary<string, double>();
        static Targets targets;
        static bool has3D;

        /// <summary>Those that have been enabled, until they are destroyed.</summary>
        public static HashSet<MobmindBody> Bodies { get; } = new HashSet<MobmindBody>();

        public static void Clear()
        {
            targets?.Dispose();
            targets = null;
            has3D = false;
            Bodies.Clear();
            members.Clear();
            placed.Clear();
            changed.Clear();
            filled.Clear();
            warnings.Clear();
            awaited.Clear();
        }

        public static void Enrol(GameObject owner, MobmindTarget member)
        {
            if (member == null) members.Remove(owner);
            else members[owner] = member;
            if (targets != null) changed.Add(owner);
        }

        public static void Expect(string group)
        {
            if (!filled.Contains(group) && !awaited.ContainsKey(group)) awaited[group] = Time.fixedTimeAsDouble + Patience;
        }

        /// <summary>In a game whose bodies are all 2D, z only orders the drawing.</summary>
        public static BodyPoint Own(Vector3 vector) => new BodyPoint(vector.x, vector.y, has3D ? vector.z : 0);

        public static void WarnOnce(string message, Object context)
        {
            if (warnings.Add(message)) Debug.LogWarning($"{context.name}: {message}", context);
        }

        /// <summary>For a new body.</summary>
        public static Targets Open(bool is2D)
        {
            has3D |= !is2D;
            targets = targets ?? new Targets();
            Survey();
            return targets;
        }

        /// <summary>Comes once, before all crowds step.</summary>
        public static void Prepare()
        {
            if (targets == null) return;
            Survey();
            foreach (MobmindBody body in Bodies) body.ReadPose();
            foreach (KeyValuePair<string, double> wait in awaited)
            {
                if (Time.fixedTimeAsDouble < wait.Value) continue;
                Debug.LogWarning($"A brain senses the group `{wait.Key}`, but no Mobmind Target is in it.");
                Fill(wait.Key);
                break;
            }
        }

        static void Fill(string group)
        {
            if (filled.Add(group)) awaited.Remove(group);
        }

        static void Survey()
        {
            foreach (KeyValuePair<GameObject, MobmindTarget> member in members)
            {
                Entities.IdOf(member.Key);
                if (member.Value.TakeChange()) changed.Add(member.Key);
            }
            foreach (ulong id in placed.Keys)
            {
                GameObject owner = Entities.Find(id);
                if (owner == null || !owner.activeInHierarchy || changed.Contains(owner)) stale.Add(id);
            }
            foreach (ulong id in stale) Remove(id);
            stale.Clear();
            changed.Clear();
            foreach (KeyValuePair<ulong, GameObject> known in Entities.Known)
            {
                if (known.Value == null || !known.Value.activeInHierarchy) continue;
                try { Place(known.Key, known.Value); }
                catch (MobmindException error)
                {
                    Remove(known.Key);
                    WarnOnce("bodies cannot sense it: " + error.Message, known.Value);
                }
            }
        }

        static void Remove(ulong id)
        {
            placed.Remove(id);
            targets.Remove(id);
        }

        static void Place(ulong id, GameObject owner)
        {
            bool isNew = !placed.TryGetValue(id, out BodySize size);
            if (isNew) placed[id] = size = BodySize.Of(owner);
            Transform own = owner.transform;
            bool hasBody = owner.TryGetComponent(out MobmindBody body);
            Vector3 facing = hasBody ? body.Heading : has3D ? own.forward : own.right;
            targets.Place(id, Own(own.position), Own(facing), (hasBody ? body.Radius : size.Radius) * Skin, size.Middle);
            if (!isNew || !members.TryGetValue(owner, out MobmindTarget member)) return;
            foreach (string group in member.Groups)
            {
                targets.Join(id, group ?? "");
                Fill(group ?? "");
            }
        }
    }
}
