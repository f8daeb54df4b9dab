namespace Mobmind.Bench
{
    /// <summary><c>brains/duelist.brain.toml</c>, by hand.</summary>
    sealed class Duelists : IContender
    {
        public static readonly Kind Kind = new Kind
        {
            Name = "duelist",
            States = new[] { "idle", "walk", "attack" },
            Cues = new[] { "next_waypoint", "strike" },
            Moving = "walk",
            HandOver = (crowd, enemies) => crowd.SetColumn("waypoint_distance", enemies, ref enemies[0].WaypointDistance),
            Strike = agent => agent.Send("contact"),
            Part = agent => agent.Set("engaged", false),
            ByHand = count => new Duelists(count),
        };

        const int Idle = 0, Walk = 1, Attack = 2, NextWaypoint = 3, Strike = 4;

        struct Mind
        {
            public int State, Time;
            public bool IsEngaged;
        }

        readonly Mind[] all;

        Duelists(int count)
        {
            all = new Mind[count];
            Counts[Idle] = count;
        }

        public long[] Counts { get; } = new long[5];

        public void Frame(Game game)
        {
            foreach (int row in game.Struck)
            {
                all[row].IsEngaged = true;
                Enter(ref all[row], Attack);
            }
            foreach (int row in game.Parted) all[row].IsEngaged = false;
            Step(game.Enemies, all);
        }

        void Step(Enemy[] enemies, Mind[] minds)
        {
            for (int row = 0; row < minds.Length; row++)
            {
                ref Mind mind = ref minds[row];
                switch (mind.State)
                {
                    case Idle:
                        if (++mind.Time >= 192) Enter(ref mind, Walk);
                        break;
                    case Walk:
                        if (enemies[row].WaypointDistance < 0.1f) Enter(ref mind, mind.IsEngaged ? Attack : Idle);
                        break;
                    case Attack:
                        if (!mind.IsEngaged) Enter(ref mind, Idle);
                        else if ((++mind.Time & 63) == 0) Counts[Strike]++;
                        break;
                }
                if (mind.State == Walk) enemies[row].Advance();
            }
        }

        void Enter(ref Mind mind, int state)
        {
            if (mind.State == Walk) Counts[NextWaypoint]++;
            mind.State = state;
            mind.Time = 0;
            Counts[state]++;
        }
    }
}
