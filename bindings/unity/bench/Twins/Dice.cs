namespace Mobmind.Bench
{
    /// <summary>An agent's RNG, so that a twin rolls what its brain does.</summary>
    struct Dice
    {
        const ulong Second = 705600000, Step = Second / 64;
        ulong state;

        public Dice(int seed) => state = Mix((ulong)seed);

        /// <summary>A time of up to this many seconds, in steps.</summary>
        public int StepsWithin(uint seconds) => (int)(((seconds * Second * Roll() >> 32) + Step - 1) / Step);

        /// <summary>A fraction, for the <c>pick</c> of the transition at this position in the brain.</summary>
        public double Pick(uint transition)
        {
            ulong bits = Mix(state ^ Mix(transition + 1));
            Roll();
            return (long)(bits >> 11) / (double)(1L << 53);
        }

        ulong Roll() => Mix(state += 0x9e3779b97f4a7c15) >> 32;

        static ulong Mix(ulong bits)
        {
            bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
            bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
            return bits ^ bits >> 31;
        }
    }
}
