using System.Collections.Generic;

namespace Mobmind
{
    /// <summary>Which ways a body can go.</summary>
    public enum BodySpace
    {
        /// <summary>Along X and Y, without gravity.</summary>
        TopDown,
        /// <summary>Along X, and it falls toward larger Y.</summary>
        SideOnYDown,
        /// <summary>Along X, and it falls toward smaller Y, as in Unity.</summary>
        SideOnYUp,
        /// <summary>Along X and Z, and it falls toward smaller Y.</summary>
        Walking,
        /// <summary>Along all three, without gravity.</summary>
        Flying,
    }

    /// <summary>What a new <see cref="Body"/> is like. A figure that is null is picked from the radius.</summary>
    public sealed class BodyOptions
    {
        /// <summary>For the game's entity of this id, of which the radius is half the width.</summary>
        public BodyOptions(ulong entity, BodySpace space, float radius)
        {
            Entity = entity;
            Space = space;
            Radius = radius;
        }

        /// <summary>The game's id for it.</summary>
        public ulong Entity { get; }

        /// <summary>Which ways it can go.</summary>
        public BodySpace Space { get; }

        /// <summary>Half its width.</summary>
        public float Radius { get; }

        /// <summary>Where it begins. It wanders round this.</summary>
        public BodyPoint Position { get; set; }

        /// <summary>The way that it faces at first; with zero, along X.</summary>
        public BodyPoint Facing { get; set; }

        /// <summary>How far its feet are below its position.</summary>
        public float? Feet { get; set; }

        /// <summary>How far its eyes are above its position.</summary>
        public float? Eyes { get; set; }

        /// <summary>Of a move that gives none.</summary>
        public float? Speed { get; set; }

        /// <summary>With 0, it is always on the floor.</summary>
        public float? Gravity { get; set; }

        /// <summary>Degrees a second, or infinite.</summary>
        public float? TurnRate { get; set; }

        /// <summary>A push falls by exp(-drag t).</summary>
        public float? PushDrag { get; set; }

        /// <summary>A ring of places, for <c>patrol</c> and <c>next_waypoint</c>.</summary>
        public IList<BodyPoint> Waypoints { get; } = new List<BodyPoint>();

        /// <summary>Other groups than the brain's to look for, by the names of senses.</summary>
        public IDictionary<string, string> Groups { get; } = new Dictionary<string, string>();

        /// <summary>Answers its queries. Without this it lives in an empty world.</summary>
        public BodyQueryHandler Answer { get; set; }
    }
}
