using System;

namespace Mobmind.Bench
{
    /// <summary>A shipped brain, how a game talks to it, and its hand-written twin.</summary>
    sealed class Kind
    {
        public string Name;

        /// <summary>What is counted: the states and then the cues, in the order of the twin's counts.</summary>
        public string[] States, Cues;

        /// <summary>The state in which the game moves it.</summary>
        public string Moving;

        public Action<Crowd, Enemy[]> HandOver;

        /// <summary>What the game does to one that is struck, and to one whose fight is over, if anything.</summary>
        public Action<Agent> Strike, Part;

        /// <summary>Makes so many twins. They count time in steps, which is as cheap as it gets.</summary>
        public Func<int, IContender> ByHand;
    }
}
