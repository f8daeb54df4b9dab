namespace Mobmind.Bench
{
    /// <summary><c>brains/charger.brain.toml</c>, by hand.</summary>
    sealed class Chargers : IContender
    {
        public static readonly Kind Kind = new Kind
        {
            Name = "charger",
            States = new[] { "spawn", "chase", "windup", "dash" },
            Cues = new[] { "acquire_target" },
            Moving = "chase",
            HandOver = (crowd, enemies) =>
            {
                crowd.SetColumn("distance", enemies, ref enemies[0].Distance);
                crowd.SetColumn("speed", enemies, ref enemies[0].Speed);
            },
            ByHand = count => new Chargers(count),
        };

        const int Spawn = 0, Chase = 1, Windup = 2, Dash = 3, AcquireTarget = 4;

        struct Mind
        {
            public int State, Time, Cooldown;
        }

        readonly Mind[] all;

        Chargers(int count)
        {
            all = new Mind[count];
            Counts[Spawn] = count;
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
                int time = ++mind.Time;
                if (mind.Cooldown > 0) mind.Cooldown--;
                switch (mind.State)
                {
                    case Spawn:
                        if (time >= 26) Enter(ref mind, Chase);
                        break;
                    case Chase:
                        if (enemy.Distance < 150 && (mind.Cooldown == 0 || enemy.Distance < 16)) Enter(ref mind, Windup);
                        else if ((time & 31) == 0) Counts[AcquireTarget]++;
                        break;
                    case Windup:
                        if (time >= 48) Enter(ref mind, Dash);
                        break;
                    case Dash:
                        if (enemy.Speed >= 25) break;
                        mind.Cooldown = 128;
                        Enter(ref mind, Chase);
                        break;
                }
                if (mind.State == Chase) enemy.Advance();
            }
        }

        void Enter(ref Mind mind, int state)
        {
            mind.State = state;
            mind.Time = 0;
            Counts[state]++;
            if (state != Dash) Counts[AcquireTarget]++;
        }
    }
}
