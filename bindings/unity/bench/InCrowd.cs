using System;
using System.IO;
using System.Linq;

namespace Mobmind.Bench
{
    /// <summary>A crowd, used as the manual teaches for large ones.</summary>
    sealed class InCrowd : IContender, IDisposable
    {
        readonly Kind kind;
        readonly Crowd crowd;
        readonly int[] countedIds, moving;
        readonly long[] countsById = new long[64];

        public InCrowd(Kind kind, int agents, string brains)
        {
            this.kind = kind;
            using (Brain brain = Brain.Open(Path.Combine(brains, kind.Name + ".brain.toml")))
                crowd = new Crowd(brain) { KeepsLog = true };
            crowd.FilterLog(EntryKind.Enter, EntryKind.Cue);
            moving = new int[agents];
            countedIds = kind.States.Select(crowd.StateId).Concat(kind.Cues.Select(crowd.CueId)).ToArray();
            for (int row = 0; row < agents; row++) crowd.Spawn((ulong)row);
            CountLog();
        }

        public long[] Counts => Array.ConvertAll(countedIds, id => countsById[id]);

        public void Frame(Game game)
        {
            Enemy[] enemies = game.Enemies;
            kind.HandOver(crowd, enemies);
            if (kind.Strike != null)
                foreach (int row in game.Struck) kind.Strike(crowd.AgentAt(row));
            if (kind.Part != null)
                foreach (int row in game.Parted) kind.Part(crowd.AgentAt(row));
            crowd.Step(Game.StepSeconds);
            CountLog();
            Move(enemies, moving, crowd.GetRowsIn(kind.Moving, moving));
        }

        public void Dispose() => crowd.Dispose();

        void CountLog()
        {
            long[] counts = countsById;
            foreach (LogEntry entry in crowd.ReadLog()) counts[entry.NameId]++;
        }

        static void Move(Enemy[] enemies, int[] rows, int count)
        {
            for (int i = 0; i < count; i++) enemies[rows[i]].Advance();
        }
    }
}
