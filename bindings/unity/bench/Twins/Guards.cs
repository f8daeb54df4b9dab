namespace Mobmind.Bench
{
    /// <summary><c>brains/guard.brain.toml</c>, by hand.</summary>
    sealed class Guards : IContender
    {
        public static readonly Kind Kind = new Kind
        {
            Name = "guard",
            States = new[] { "walk", "idle", "suspicious", "chase", "attack", "search", "stunned" },
            Cues = new[] { "turn", "alarm", "face_player", "strike" },
            Moving = "chase",
            HandOver = (crowd, enemies) =>
            {
                crowd.SetColumn("player_distance", enemies, ref enemies[0].Distance);
                crowd.SetColumn("sees_player", enemies, ref enemies[0].SeesPlayer);
                crowd.SetColumn("wall_ahead", enemies, ref enemies[0].WallAhead);
                crowd.SetColumn("floor_ahead", enemies, ref enemies[0].FloorAhead);
            },
            Strike = agent => agent.Send("hit"),
            ByHand = count => new Guards(count),
        };

        const int Walk = 0, Idle = 1, Suspicious = 2, Chase = 3, Attack = 4, Search = 5, Stunned = 6;
        const int Turn = 7, Alarm = 8, FacePlayer = 9, Strike = 10;

        struct Mind
        {
            // Seen and Unseen are for how long the player has been in sight, and out of it.
            public int State, Time, Seen, Unseen, Rest;
            public int SuspendedState, SuspendedTime, SteadyUntil;
            public Dice Dice;
        }

        readonly Mind[] all;
        int now;

        Guards(int count)
        {
            all = new Mind[count];
            for (int row = 0; row < count; row++) all[row].Dice = new Dice(row);
            Counts[Walk] = count;
        }

        public long[] Counts { get; } = new long[11];

        public void Frame(Game game)
        {
            foreach (int row in game.Struck) TakeBlow(ref all[row]);
            now++;
            Step(game.Enemies, all);
        }

        void TakeBlow(ref Mind mind)
        {
            if (mind.State == Suspicious) RaiseAlarm(ref mind);
            else if (mind.State >= Chase && mind.State <= Search && now > mind.SteadyUntil)
            {
                mind.SuspendedState = mind.State;
                mind.SuspendedTime = mind.Time;
                Enter(ref mind, Stunned);
            }
        }

        void Step(Enemy[] enemies, Mind[] minds)
        {
            for (int row = 0; row < enemies.Length; row++)
            {
                ref Enemy enemy = ref enemies[row];
                ref Mind mind = ref minds[row];
                int time = ++mind.Time;
                switch (mind.State)
                {
                    case Walk:
                        if (enemy.WallAhead || !enemy.FloorAhead)
                        {
                            mind.Rest = 64 + mind.Dice.StepsWithin(2);
                            Enter(ref mind, Idle);
                        }
                        else if (enemy.SeesPlayer) Enter(ref mind, Suspicious);
                        break;
                    case Idle:
                        if (time >= mind.Rest)
                        {
                            Counts[Turn]++;
                            Enter(ref mind, Walk);
                        }
                        else if (enemy.SeesPlayer) Enter(ref mind, Suspicious);
                        break;
                    case Suspicious:
                        if (enemy.SeesPlayer)
                        {
                            mind.Unseen = 0;
                            if (++mind.Seen >= 32) RaiseAlarm(ref mind);
                        }
                        else
                        {
                            mind.Seen = 0;
                            if (++mind.Unseen >= 96) Enter(ref mind, Walk);
                        }
                        break;
                    case Chase:
                        mind.Unseen = enemy.SeesPlayer ? 0 : mind.Unseen + 1;
                        if (enemy.SeesPlayer && enemy.Distance < 50) Enter(ref mind, Attack);
                        else if (mind.Unseen >= 192) Enter(ref mind, Search);
                        // Five periods of 0.3 s are 96 steps.
                        else if (time * 5 % 96 < 5) Counts[FacePlayer]++;
                        break;
                    case Attack:
                        if (time >= 45) Enter(ref mind, Chase);
                        else if (time == 20) Counts[Strike]++;
                        break;
                    case Search:
                        if (enemy.SeesPlayer) Enter(ref mind, Chase);
                        else if (time >= 640) Enter(ref mind, Walk);
                        else if (time % 96 == 0) Counts[Turn]++;
                        break;
                    case Stunned:
                        if (time < 26) break;
                        mind.State = mind.SuspendedState;
                        mind.Time = mind.SuspendedTime;
                        mind.SteadyUntil = now + 64;
                        Counts[FacePlayer]++;
                        break;
                }
                if (mind.State == Chase) enemy.Advance();
            }
        }

        void RaiseAlarm(ref Mind mind)
        {
            Counts[Alarm]++;
            Counts[FacePlayer]++;
            Enter(ref mind, Chase);
        }

        void Enter(ref Mind mind, int state)
        {
            mind.State = state;
            mind.Time = mind.Seen = mind.Unseen = 0;
            Counts[state]++;
        }
    }
}
