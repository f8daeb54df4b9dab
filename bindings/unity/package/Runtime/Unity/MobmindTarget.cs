using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Scripting;

namespace Mobmind
{
    /// <summary>Lets the senses that look for its groups perceive its game object, while it is enabled.</summary>
    [DisallowMultipleComponent, Preserve]
    public sealed class MobmindTarget : MonoBehaviour
    {
        [SerializeField] List<string> groups = new List<string> { "player" };

        readonly List<string> joined = new List<string>();

        /// <summary>Its groups. A change counts from the next fixed step.</summary>
        public IList<string> Groups => groups;

        /// <summary>Whether its groups have changed since this was last asked.</summary>
        internal bool TakeChange()
        {
            bool isSame = joined.Count == groups.Count;
            for (int i = 0; isSame && i < groups.Count; i++) isSame = joined[i] == groups[i];
            if (isSame) return false;
            joined.Clear();
            joined.AddRange(groups);
            return true;
        }

        void OnEnable() => BodyScene.Enrol(gameObject, this);

        void OnDisable() => BodyScene.Enrol(gameObject, null);
    }
}
