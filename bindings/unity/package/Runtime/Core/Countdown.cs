namespace Mobmind
{
    /// <summary>A delay or a timer that is under way, in seconds.</summary>
    public struct Countdown
    {
        Countdown(double total, double remaining)
        {
            Total = total;
            Remaining = remaining;
        }

        /// <summary>Its full length; for a random one, the length that was drawn.</summary>
        public double Total { get; }

        /// <summary>What is left.</summary>
        public double Remaining { get; }

        internal static Countdown? From(double total, double remaining) =>
            total < 0 ? (Countdown?)null : new Countdown(total, remaining);
    }
}
