using System.Collections.Generic;
using UnityEngine;

namespace Mobmind
{
    /// <summary>A body's rays, in 2D or 3D physics. They pass through triggers.</summary>
    static class BodyRays
    {
        static readonly List<RaycastHit2D> flatHits = new List<RaycastHit2D>();
        static RaycastHit[] hits = new RaycastHit[16];

        public static void Answer(ref BodyQuery query, Transform own, LayerMask mask, bool is2D)
        {
            Vector3 from = query.From.ToVector3(), to = query.To.ToVector3();
            bool isSight = query.Question == BodyQuestion.Sight;
            Transform first = is2D ? CastIn2D(from, to, own, mask, isSight) : CastIn3D(from, to, own, mask, isSight);
            GameObject target = query.Target == null ? null : Entities.Find(query.Target.Value);
            query.Answer(isSight ? first == null || target != null && first.IsChildOf(target.transform) : first != null);
        }

        // Other enemies and targets block sight, but are no walls or floors.
        static bool Counts(Transform hit, Transform own, bool isSight) =>
            !hit.IsChildOf(own) && (isSight || hit.GetComponentInParent<MobmindBody>() == null && hit.GetComponentInParent<MobmindTarget>() == null);

        static Transform CastIn2D(Vector3 from, Vector3 to, Transform own, LayerMask mask, bool isSight)
        {
            var filter = default(ContactFilter2D);
            filter.SetLayerMask(mask);
            int count = Physics2D.Linecast(from, to, filter, flatHits);
            // They come nearest first.
            for (int i = 0; i < count; i++)
                if (Counts(flatHits[i].collider.transform, own, isSight)) return flatHits[i].collider.transform;
            return null;
        }

        static Transform CastIn3D(Vector3 from, Vector3 to, Transform own, LayerMask mask, bool isSight)
        {
            float nearest = (to - from).magnitude;
            if (nearest < 1e-5f) return null;
            int count;
            // They come in any order, so a full buffer may lack the nearest.
            while ((count = Physics.RaycastNonAlloc(from, (to - from) / nearest, hits, nearest, mask, QueryTriggerInteraction.Ignore)) == hits.Length)
                hits = new RaycastHit[count * 2];
            Transform first = null;
            for (int i = 0; i < count; i++)
            {
                if (hits[i].distance > nearest || !Counts(hits[i].collider.transform, own, isSight)) continue;
                nearest = hits[i].distance;
                first = hits[i].collider.transform;
            }
            return first;
        }
    }
}
