using System;

namespace Mobmind.Bench
{
    /// <summary><c>brains/boss.brain.toml</c>, by hand.</summary>
    sealed class Bosses : IContender
    {
        public static readonly Kind Kind = new Kind
        {
            Name = "boss",
            States = new[] { "spawn", "chase", "windup", "dash", "barrage", "stunned", "roar", "hunt", "stalking", "summoning", "frenzy" },
            Cues = new[] { "shoot", "volley", "summon", "acquire_target", "alarm" },
            Moving = "chase",
            HandOver = (crowd, enemies) =>
            {
                crowd.SetColumn("distance", enemies, ref enemies[0].Distance);
                crowd.SetColumn("speed", enemies, ref enemies[0].Speed);
                crowd.SetColumn("health", enemies, ref enemies[0].Health);
            },
            Strike = agent => agent.Send("hit", Game.Damage(agent.Row)),
            ByHand = count => new Bosses(count),
        };

        const int Spawn = 0, Chase = 1, Windup = 2, Dash = 3, Barrage = 4, Stunned = 5, Roar = 6, Hunt = 7;
        const int Stalking = 8, Summoning = 9, Frenzy = 10;
        const int Shoot = 11, Volley = 12, Summon = 13, AcquireTarget = 14, Alarm = 15;

        /// <summary>The position in the brain of the transition that picks an attack.</summary>
        const uint Pick = 5;

        struct Mind
        {
            public int Body, Time, Phase, PhaseTime, Rest, SuspendedBody, SuspendedTime;
            public float Strain;
            public Dice Dice;
        }

        readonly Mind[] all;

        Bosses(int count)
        {
            all = new Mind[count];
            for (int row = 0; row < count; row++) all[row] = new Mind { Phase = Stalking, Dice = new Dice(row) };
            Counts[Spawn] = count;
        }

        public long[] Counts { get; } = new long[16];

        public void Frame(Game game)
        {
            foreach (int row in game.Struck)
                if (all[row].Body >= Chase && all[row].Body <= Barrage) all[row].Strain += Game.Damage(row);
            Step(game.Enemies, all);
        }

        void Step(Enemy[] enemies, Mind[] minds)
        {
            for (int row = 0; row < enemies.Length; row++)
            {
                ref Enemy enemy = ref enemies[row];
                ref Mind mind = ref minds[row];
                int time = ++mind.Time;
                if (mind.Rest > 0) mind.Rest--;
                bool isEnraged = mind.Phase == Stalking ? enemy.Health < 2f / 3 : mind.Phase == Summoning && enemy.Health < 1f / 3;
                switch (mind.Body)
                {
                    case Spawn:
                        isEnraged = false;
                        if (time < 64) break;
                        Counts[Hunt]++;
                        Counts[Stalking]++;
                        Enter(ref mind, Chase);
                        break;
                    case Chase:
                        if (mind.Rest == 0) Enter(ref mind, PickAttack(ref mind, enemy.Distance));
                        else if (mind.Strain >= 20) Stun(ref mind);
                        else if ((time & 31) == 0 && !isEnraged) Counts[AcquireTarget]++;
                        break;
                    case Windup:
                        if (time >= 48) Enter(ref mind, Dash);
                        else if (mind.Strain >= 20) Stun(ref mind);
                        break;
                    case Dash:
                        if (time < 32) break;
                        if (enemy.Speed < 25) Enter(ref mind, Chase);
                        else if (mind.Strain >= 20) Stun(ref mind);
                        break;
                    case Barrage:
                        if (time >= 64) Enter(ref mind, Chase);
                        else if (mind.Strain >= 20) Stun(ref mind);
                        else if (time == 39 && !isEnraged)
                        {
                            Counts[AcquireTarget]++;
                            Counts[Volley]++;
                        }
                        break;
                    case Stunned:
                        if (time < 64) break;
                        mind.Body = mind.SuspendedBody;
                        mind.Time = mind.SuspendedTime;
                        break;
                    case Roar:
                        if (time < 96) break;
                        Counts[Hunt]++;
                        Enter(ref mind, Chase);
                        break;
                }
                if (isEnraged) Enrage(ref mind);
                else if (mind.Phase != Stalking && --mind.PhaseTime == 0) Lash(ref mind);
                if (mind.Body == Chase) enemy.Advance();
            }
        }

        static int PickAttack(ref Mind mind, float distance)
        {
            double dash = Math.Max(260 - distance, 0), barrage = Math.Min(distance, 260) / 2;
            return mind.Dice.Pick(Pick) * (dash + barrage) < dash ? Windup : Barrage;
        }

        static int Period(int phase) => phase == Summoning ? 7 * 64 : 2 * 64;

        void Stun(ref Mind mind)
        {
            mind.SuspendedBody = mind.Body;
            mind.SuspendedTime = mind.Time - 1;
            mind.Strain = 0;
            Enter(ref mind, Stunned);
        }

        void Enrage(ref Mind mind)
        {
            Counts[++mind.Phase]++;
            mind.PhaseTime = Period(mind.Phase);
            if (mind.Body == Roar) return;
            Counts[Alarm]++;
            Counts[Summon]++;
            mind.Strain = 0;
            Enter(ref mind, Roar);
        }

        void Lash(ref Mind mind)
        {
            mind.PhaseTime = Period(mind.Phase);
            if (mind.Phase == Summoning) Counts[Summon]++;
            else Counts[Shoot] += 3;
        }

        void Enter(ref Mind mind, int body)
        {
            mind.Body = body;
            mind.Time = 0;
            Counts[body]++;
            if (body == Chase || body == Windup) Counts[AcquireTarget]++;
            if (body == Chase) mind.Rest = 96 + mind.Dice.StepsWithin(1);
        }
    }
}
