using System;
using static Mobmind.Tests.Check;

namespace Mobmind.Tests
{
    static class GarbageTests
    {
        enum Mood { Fight, WindUp }

        sealed class Counter : IState
        {
            public int Calls;

            public void OnEnter() => Calls++;
            public void OnUpdate(float seconds) => Calls++;
            public void OnExit() => Calls++;
        }

        /// <summary>
        /// The managed bytes that 300 frames allocate: the least of four runs, since the first warms up
        /// and the runtime makes an object of its own now and then.
        /// </summary>
        public static class Steady
        {
            public static long Bytes(Action frame)
            {
                long least = long.MaxValue;
                for (int run = 0; run < 4; run++)
                {
                    long before = GC.GetAllocatedBytesForCurrentThread();
                    for (int i = 0; i < 300; i++) frame();
                    least = Math.Min(least, GC.GetAllocatedBytesForCurrentThread() - before);
                }
                return least;
            }
        }

        public static void TheMeasureSeesOneSmallObjectAFrame()
        {
            var kept = new object[1];
            Same(Steady.Bytes(() => kept[0] = new object()) >= 300 * 16, true);
        }

        public static void AFrameWithStatesAndHandlersMakesNone()
        {
            Crowd crowd = Crowds.Ogres();
            var counter = new Counter();
            float seen = 0;
            Agent ogre = null;
            for (int i = 0; i < 10; i++)
            {
                ogre = crowd.Spawn();
                ogre.AddState(Mood.WindUp, counter);
            }
            crowd.Entered += (agent, state) => seen += state.Length;
            ogre.Cue += (agent, cue, payload) =>
            {
                if (payload.Count == 0) return;
                seen += payload[0].Number;
                agent.SetState(Mood.Fight);
            };
            float[] hp = { 9, 9, 9, 9, 9, 9, 9, 9, 9, 9 };
            var sees = new bool[10];
            Value[] hit = { 1, true };
            byte[] snapshot = null;
            Same(Steady.Bytes(() =>
            {
                crowd.SetColumn("hp", hp);
                crowd.SetColumn("看见", sees);
                ogre.Set("hp", 20);
                ogre.Send("hit");
                ogre.Send("hit", 1);
                ogre.Send("hit", 1, false);
                ogre.Send("hit", hit);
                ogre.Goto("巡逻");
                crowd.Step(0.1);
                crowd.GetColumn("看见", sees);
                if (!ogre.IsIn(Mood.WindUp) && !ogre.HasTag("invulnerable") && !ogre.IsPaused)
                    seen += ogre.Get("hp").Number + ogre.State.Length + ogre.TextData("animation").Length + ogre.Data("speed").Value.Number;
                seen += (float)(ogre.TimeIn("alive") + ogre.Delay("巡逻")?.Remaining + (ogre.Timer("cooldown")?.Total ?? 0));
                foreach (Agent agent in crowd.Agents) seen += agent.Row;
                crowd.Snapshot(ref snapshot);
            }), 0);
            Same(counter.Calls > 600 && seen > 600, true);
        }

        public static void AFrameWithALogAndAReplicaMakesNone()
        {
            Crowd server = Crowds.Ogres(), client = Crowd.Replica(Brain.Open(Runner.Case("ogre.brain.toml")));
            server.KeepsLog = true;
            Agent ogre = server.Spawn();
            client.Apply(server.FullSync());
            int said = 0, heard = 0;
            client.Cue += (agent, cue, payload) => heard += cue.Length + payload.Count;
            byte[] delta = null;
            CrowdTests.Ogre[] ogres = { new CrowdTests.Ogre { Hp = 20 } };
            var rows = new int[1];
            Same(Steady.Bytes(() =>
            {
                server.SetColumn("hp", ogres, ref ogres[0].Hp);
                server.SetColumn("看见", ogres, ref ogres[0].Sees);
                server.GetRowsIn("alive", rows);
                ogre.Send("hit", 0);
                server.Step(0.1);
                foreach (LogEntry entry in server.ReadLog())
                    if (entry.Kind == EntryKind.Cue && entry.Agent == ogre) said += entry.Name.Length + entry.Payload.Count;
                int length = server.Delta(ref delta);
                client.Apply(new ReadOnlySpan<byte>(delta, 0, length));
            }), 0);
            Same(heard, said);
            Same(said > 600, true);
        }
    }
}
