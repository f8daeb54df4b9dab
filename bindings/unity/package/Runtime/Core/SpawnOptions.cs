using System.Collections.Generic;

namespace Mobmind
{
    /// <summary>How an agent differs from the others of its crowd, before it enters any state.</summary>
    public sealed class SpawnOptions
    {
        /// <summary>Starting values of variables, and tuning of params, by name.</summary>
        public IDictionary<string, Value> Values { get; } = new Dictionary<string, Value>();

        /// <summary>The rate of its clock, from 0 to 1,000.</summary>
        public float TimeScale { get; set; } = 1;

        /// <summary>The name of its squad, or null for none.</summary>
        public string Squad { get; set; }

        /// <summary>If set, its chance depends on this seed alone.</summary>
        public ulong? Seed { get; set; }

        /// <summary>If set, it has a body, which looks round before its first actions.</summary>
        public BodyOptions Body { get; set; }
    }
}
