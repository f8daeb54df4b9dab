using System;
using System.Diagnostics;
using System.IO;
using System.Linq;

namespace Mobmind.Bench
{
    /// <summary>One way to run the minds of a game's enemies.</summary>
    interface IContender
    {
        /// <summary>How often each state was entered, and each cue given.</summary>
        long[] Counts { get; }

        /// <summary>Takes the inputs and events, steps, counts, and moves every enemy that is in one state.</summary>
        void Frame(Game game);
    }

    /// <summary>Times all that a game pays for its enemies' minds in a frame: a crowd against structs and a switch.</summary>
    static class WholeLoop
    {
        const int Steps = 640, Runs = 5;

        static void Main(string[] arguments)
        {
            Kind[] kinds = { Chargers.Kind, Golems.Kind, Guards.Kind, Duelists.Kind, Bosses.Kind };
            foreach (int agents in new[] { 1000, 100000 })
            {
                Console.WriteLine($"The whole loop: {agents} agents");
                double mean = Math.Exp(kinds.Average(kind => Math.Log(Race(kind, agents, arguments[0]))));
                Console.WriteLine($"  geometric mean: {mean:F2} times the hand-written speed");
            }
        }

        /// <summary>The two take turns, and each lap counts with its best time, since every run does the same work.</summary>
        static double Race(Kind kind, int agents, string brains)
        {
            double[] byHand = null, inCrowd = null;
            for (int run = 0; run < Runs; run++)
            {
                string expected = Run(kind.ByHand(agents), agents, ref byHand), found;
                using (var crowd = new InCrowd(kind, agents, brains)) found = Run(crowd, agents, ref inCrowd);
                if (found != expected) throw new InvalidDataException($"{kind.Name}: the crowd counted {found}, and its twin {expected}");
            }
            double speed = byHand.Sum() / inCrowd.Sum();
            Console.WriteLine($"  {kind.Name,-8} hand-written {byHand.Sum(),5:F2} ns, mobmind {inCrowd.Sum(),5:F2} ns: {speed:F2} times its speed");
            return speed;
        }

        /// <summary>Gives the counts. The laps add up to the nanoseconds for one step of one agent.</summary>
        static string Run(IContender contender, int agents, ref double[] bestLaps)
        {
            // Mono's clock ticks every 100 ns, so the best of single short frames would be rounded down.
            int lapSteps = agents < 20000 ? 20 : 1;
            var laps = new double[Steps / lapSteps];
            var game = new Game(agents);
            GC.Collect();
            for (uint step = 0; step < Steps; step++)
            {
                game.Prepare(step);
                long start = Stopwatch.GetTimestamp();
                contender.Frame(game);
                laps[step / lapSteps] += (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency / Steps / agents;
            }
            bestLaps = laps.Zip(bestLaps ?? laps, Math.Min).ToArray();
            return string.Join(" ", contender.Counts) + " " + game.Checksum();
        }
    }
}
