using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Mobmind.Bench
{
    /// <summary>What the game keeps for an enemy, whatever runs its mind.</summary>
    public struct Enemy
    {
        public float X, Y, Z;
        public float Speed, Distance, WaypointDistance, Health;
        public bool SeesPlayer, WallAhead, FloorAhead;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Advance() => X += Speed * Game.StepSeconds;
    }

    /// <summary>The game's side of a frame: its own array of enemies, and what befell them.</summary>
    sealed class Game
    {
        public const float StepSeconds = 1f / 64;

        public readonly Enemy[] Enemies;

        /// <summary>The enemies that took a blow in this frame, and those whose fight ended.</summary>
        public readonly List<int> Struck = new List<int>(), Parted = new List<int>();

        public Game(int enemies) => Enemies = new Enemy[enemies];

        /// <summary>Enough to stun half of the bosses.</summary>
        public static float Damage(int row) => row % 2 == 0 ? 10 : 20;

        /// <summary>Stands in for physics and perception, with the inputs of the Rust benchmark.</summary>
        public void Prepare(uint step)
        {
            Struck.Clear();
            Parted.Clear();
            for (int row = 0; row < Enemies.Length; row++)
            {
                ref Enemy enemy = ref Enemies[row];
                uint spread = unchecked((uint)row * 2654435761);
                enemy.Distance = Math.Abs((int)((spread >> 8) + step & 511) - 256);
                enemy.Speed = 400 - 6.25f * (int)((spread >> 20) + step & 63);
                enemy.WaypointDistance = 127 - (int)((spread >> 10) + step & 127);
                enemy.Health = 1 - (int)(step + (spread >> 12 & 255)) / 900f;
                enemy.SeesPlayer = enemy.Distance < 64;
                enemy.WallAhead = ((spread >> 4) + step & 255) < 2;
                enemy.FloorAhead = ((spread >> 14) + step & 511) >= 2;
                uint fight = (spread >> 16) + step & 255;
                if (fight == 0) Struck.Add(row);
                if (fight == 100) Parted.Add(row);
            }
        }

        /// <summary>Differs unless the same enemies were moved in the same frames.</summary>
        public long Checksum() => Enemies.Sum(enemy => (long)BitConverter.SingleToInt32Bits(enemy.X));
    }
}
