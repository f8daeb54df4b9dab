using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>Answers a body's query, or leaves it alone. It runs in mid-step, so it should only read the world.</summary>
    public delegate void BodyQueryHandler(ref BodyQuery query);

    /// <summary>The kinds of <see cref="BodyQuery"/>. Later versions may add some.</summary>
    public enum BodyQuestion
    {
        /// <summary>Does the ray meet nothing, or the target first?</summary>
        Sight = 1,
        /// <summary>Does the ray meet a wall?</summary>
        Wall,
        /// <summary>Does the ray meet a floor?</summary>
        Floor,
        /// <summary>Is there a path that ends near enough to the goal? If so, give its next corner.</summary>
        Path,
        /// <summary>Can the body get to the goal? A yes may give a better place close by.</summary>
        Reach,
        /// <summary>Is there such an animation? If so, give its length.</summary>
        Animation,
    }

    /// <summary>
    /// One question of a body. Left alone, all is in sight and in reach, the floor has no end, and an animation takes no time.
    /// </summary>
    public unsafe struct BodyQuery
    {
        internal MobmindQuery Native;

        internal BodyQuery(MobmindQuery native, Texts texts)
        {
            Native = native;
            Animation = native.animation == null ? null : texts.Decode(native.animation);
        }

        /// <summary>What is asked.</summary>
        public BodyQuestion Question => (BodyQuestion)Native.question;

        /// <summary>The entity of the body that asks. Rays pass through it.</summary>
        public ulong Body => Native.body;

        /// <summary>The entity that it tries to see; null for a point.</summary>
        public ulong? Target => Native.has_target ? Native.target : (ulong?)null;

        /// <summary>Where the ray or the path begins.</summary>
        public BodyPoint From => new BodyPoint(Native.from);

        /// <summary>Where it ends.</summary>
        public BodyPoint To => new BodyPoint(Native.to);

        /// <summary>How near to <see cref="To"/> a path must end.</summary>
        public float Within => Native.within;

        /// <summary>The animation's name, or null.</summary>
        public string Animation { get; }

        /// <summary>Says yes or no. For a path, a plain yes means straight there.</summary>
        public void Answer(bool yes) => Native.answer = (uint)(yes ? MobmindAnswer.Yes : MobmindAnswer.No);

        /// <summary>Says yes, with a path's next corner or a place that can be reached.</summary>
        public void AnswerPoint(BodyPoint point)
        {
            Answer(true);
            Native.point = point.Native;
        }

        /// <summary>Says yes, with an animation's length: 0 if it loops, and infinite if you will call <see cref="Mobmind.Body.EndAnimation"/>.</summary>
        public void AnswerLength(float seconds)
        {
            Answer(true);
            Native.seconds = seconds;
        }

        /// <summary>Says that the navigation map is not ready.</summary>
        public void Later() => Native.answer = (uint)MobmindAnswer.Later;
    }
}
