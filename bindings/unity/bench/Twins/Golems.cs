namespace Mobmind.Bench
{
    /// <summary><c>brains/golem.brain.toml</c>, by hand.</summary>
    sealed class Golems : IContender
    {
        public static readonly Kind Kind = new Kind
        {
            Name = "golem",
            States = new[] { "idle", "walk", "run" },
            Cues = new[] { "turn_if_wall", "turn_if_ledge" },
            Moving = "run",
            HandOver = (crowd, enemies) =>
            {
                crowd.SetColumn("sees_player", enemies, ref enemies[0].SeesPlayer);
                crowd.SetColumn("wall_ahead", enemies, ref enemies[0].WallAhead);
                crowd.SetColumn("floor_ahead", enemies, ref enemies[0].FloorAhead);
            },
            ByHand = count => new Golems(count),
        };

        const int Idle = 0, Walk = 1, Run = 2, TurnIfWall = 3, TurnIfLedge = 4;

        struct Mind
        {
            // In Run, the time is that since the player was last seen.
            public int State, Time;
        }

        readonly Mind[] all;

        Golems(int count)
        {
            all = new Mind[count];
            Counts[Idle] = Counts[TurnIfWall] = count;
        }

        public long[] Counts { get; } = new long[5];

        public void Frame(Game game)
        {
            Enemy[] enemies = game.Enemies;
            Mind[] minds = all;
            for (int row = 0; row < enemies.Length; row++)
            {
                ref Enemy enemy = ref enemies[row];
                ref Mind mind = ref minds[row];
                switch (mind.State)
                {
                    case Idle:
                        if (enemy.SeesPlayer) Enter(ref mind, Run);
                        else if (++mind.Time >= 128) Enter(ref mind, Walk);
                        break;
                    case Walk:
                        if (enemy.SeesPlayer) Enter(ref mind, Run);
                        else if (enemy.WallAhead || !enemy.FloorAhead) Enter(ref mind, Idle);
                        break;
                    case Run:
                        if (enemy.SeesPlayer) mind.Time = 0;
                        else if (++mind.Time >= 160) Enter(ref mind, Walk);
                        break;
                }
                if (mind.State == Run) enemy.Advance();
            }
        }

        void Enter(ref Mind mind, int state)
        {
            mind.State = state;
            mind.Time = 0;
            Counts[state]++;
            if (state != Run) Counts[state == Idle ? TurnIfWall : TurnIfLedge]++;
        }
    }
}
