using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using static Mobmind.Tests.Check;

namespace Mobmind.Tests
{
    static class CrowdTests
    {
        public static void ColumnsGoInAndTheLogComesOut()
        {
            Crowd crowd = Crowds.Ogres();
            crowd.KeepsLog = true;
            Agent[] ogres = Enumerable.Range(0, 40).Select(_ => crowd.Spawn()).ToArray();
            Log first = crowd.ReadLog();
            Same(first.Count, 120);
            crowd.SetColumn("看见", ogres.Select(ogre => ogre.Row == 33).ToArray());
            crowd.SetColumn("hp", ogres.Select(ogre => 10f + ogre.Row).ToArray());
            crowd.Step(0.1);
            ogres[2].Send("hit", 1.5f, true);

            var journal = new Journal();
            foreach (LogEntry entry in crowd.ReadLog())
                journal.Add($"{entry.Agent.Row} {entry.Kind} {entry.Name}" + (entry.Payload.Count > 0 ? $" {entry.Payload[0]} {entry.Payload[1]}" : ""));
            Same(journal.Take(), "33 Exit alive.巡逻; 33 Transition ; 33 Enter alive.fight; 33 Enter alive.fight.swing; 2 Transition ; 2 Cue bleed 1.5 true");
            Throws<InvalidOperationException>(() => { foreach (LogEntry entry in first) journal.Add(entry.Name); });

            var hp = new float[crowd.Rows];
            var sees = new bool[crowd.Rows];
            crowd.GetColumn("hp", hp);
            crowd.GetColumn("看见", sees);
            Same(hp[2], 10.5f);
            Same(Array.IndexOf(sees, true), 33);
        }

        public struct Ogre
        {
            public string Name;
            public bool Sees;
            public float Hp;
        }

        public static void ColumnsComeFromTheFieldsOfStructs()
        {
            Crowd crowd = Crowds.Ogres();
            for (int i = 0; i < 3; i++) crowd.Spawn();
            Ogre[] ogres = Enumerable.Range(0, 4).Select(row => new Ogre { Name = "ogre", Sees = row == 1, Hp = 5 + row }).ToArray();
            crowd.SetColumn("hp", ogres, ref ogres[0].Hp);
            crowd.SetColumn("看见", ogres, ref ogres[0].Sees);

            Ogre[] few = new Ogre[2];
            float stray = 0;
            Fails(ErrorKind.BadArgument, () => crowd.SetColumn("hp", few, ref few[0].Hp));
            Fails(ErrorKind.WrongType, () => crowd.SetColumn("hp", ogres, ref ogres[0].Sees));
            Throws<ArgumentException>(() => crowd.SetColumn("hp", ogres, ref ogres[1].Hp));
            Throws<ArgumentException>(() => crowd.SetColumn("hp", ogres, ref few[0].Hp));
            Throws<ArgumentException>(() => crowd.SetColumn("hp", new Ogre[0], ref stray));
            Throws<ArgumentNullException>(() => crowd.SetColumn<Ogre>("hp", null, ref stray));
            Same(string.Join("; ", crowd.Agents.Select(ogre => $"{ogre.Get("hp")} {ogre.Get("看见")}")), "5 false; 6 true; 7 false");
        }

        public static void TheRowsInAStateAreListed()
        {
            Crowd crowd = Crowds.Ogres();
            Agent[] ogres = Enumerable.Range(0, 100).Select(_ => crowd.Spawn()).ToArray();
            var rows = new int[2];
            Same(crowd.GetRowsIn("fight", rows), 0);
            foreach (int row in new[] { 70, 3, 9 }) ogres[row].Goto("swing");
            Fails(ErrorKind.BadArgument, () => crowd.GetRowsIn("fight", rows));
            Fails(ErrorKind.UnknownName, () => crowd.GetRowsIn("nothing", rows));
            ogres[9].Despawn();
            Same(crowd.GetRowsIn("fight", rows), 2);
            Same(string.Join(" ", rows), "3 70");
        }

        public static void AFilteredLogHasOnlyItsKinds()
        {
            Crowd crowd = Crowds.Ogres();
            crowd.KeepsLog = true;
            Agent ogre = crowd.Spawn();
            int patrol = crowd.StateId("巡逻"), bleed = crowd.CueId("bleed");
            Func<string> read = () =>
            {
                var journal = new Journal();
                foreach (LogEntry entry in crowd.ReadLog())
                    journal.Add(entry.NameId == patrol ? "patrol" : entry.NameId == bleed ? $"bleed {entry.Payload[0]}" : $"{entry.Kind}");
                return journal.Take();
            };
            crowd.FilterLog(EntryKind.Enter, EntryKind.Cue);
            ogre.Send("hit", 2);
            Same(read(), "Enter; patrol; bleed 2");
            crowd.FilterLog();
            ogre.Send("hit", 3);
            Same(read(), "Transition; bleed 3");
            Fails(ErrorKind.UnknownName, () => crowd.StateId("bleed"));
            Fails(ErrorKind.UnknownName, () => crowd.CueId("fight"));
        }

        public static void AnAgentCanBeRead()
        {
            Crowd crowd = Crowds.Ogres();
            crowd.SetParam("patience", 1);
            Agent ogre = crowd.Spawn();
            crowd.Step(0.25);
            Same(crowd.GetParam("patience").Number, 1);
            Same(ogre.TimeIn("巡逻"), 0.25);
            Same(ogre.Delay("巡逻")?.Remaining, 0.75);
            Same($"{ogre.TextData("animation")} {ogre.Data("speed")} {ogre.Data("calm")} {ogre.Data("missing")}", "走 1.5 true ");
            Same(ogre.Timer("cooldown"), null);
            Has(ogre.WhyNot("fight"), "看见");
            Has(ogre.WhyNotEvent("hit", 100), "dead");

            ogre.Goto("wind_up");
            Same(ogre.HasTag("invulnerable"), true);
            Same(ogre.TimeSince("巡逻"), 0);
            Same(ogre.Timer("cooldown")?.Total >= 1, true);
            ogre.Send("hit", 100);
            Same(ogre.IsFinished, true);

            Agent door = Crowds.Of(Brain.Open(Runner.Case("door.scxml"))).Spawn();
            Same(door.State, "shut");
            Same(string.Join(" ", door.ActiveLeaves()), "shut quiet");
        }

        public static void MisuseThrowsAndChangesNothing()
        {
            Crowd crowd = Crowds.Ogres();
            Agent ogre = crowd.Spawn();
            ulong before = crowd.Checksum();
            Has(Fails(ErrorKind.UnknownName, () => ogre.SetState("stuned")), "stunned`");
            Fails(ErrorKind.UnknownName, () => ogre.IsIn("nothing"));
            Fails(ErrorKind.WrongType, () => ogre.Set("hp", true));
            Fails(ErrorKind.WrongType, () => ogre.Get("hp").Flag.ToString());
            Fails(ErrorKind.BadStep, () => crowd.Step(double.NaN));
            Fails(ErrorKind.BadArgument, () => crowd.SetColumn("hp", new float[0]));
            Fails(ErrorKind.BadArgument, () => crowd.GetColumn("hp", new float[0]));
            Fails(ErrorKind.BadArgument, () => ogre.Send("hit", 1, true, 1));
            Fails(ErrorKind.BadArgument, () => ogre.Send("hit", new Value[100]));
            Fails(ErrorKind.BadData, () => crowd.Restore(new byte[0]));
            Fails(ErrorKind.BadData, () => crowd.SpawnSaved(Encoding.UTF8.GetBytes("nonsense")));
            Throws<ArgumentNullException>(() => ogre.Send(null));
            Throws<ArgumentNullException>(() => ogre.Send("hit", null));
            Throws<ArgumentException>(() => ogre.Send("stun\0ned"));
            Throws<ArgumentException>(() => ogre.Send("\ud800"));
            Throws<ArgumentException>(() => ogre.SetState(7));
            Throws<InvalidOperationException>(() => crowd.ReadLog());
            Same(crowd.Checksum(), before);
        }

        public static void ARestoreReplaysAndMatchesTheAgentsUp()
        {
            Crowd crowd = Crowds.Ogres();
            Agent kept = crowd.Spawn(), lost = crowd.Spawn();
            crowd.Step(2);
            byte[] snapshot = crowd.Snapshot();
            var journal = new Journal(crowd);
            Func<string> play = () =>
            {
                for (int step = 0; step < 60; step++) crowd.Step(0.1);
                return journal.Take() + crowd.Checksum();
            };
            string future = play();
            lost.Despawn();
            Agent late = crowd.Spawn();
            crowd.Flush();
            journal.Take();

            Same(crowd.Restore(snapshot), "");
            Same(journal.Take(), "1 despawn; 1 spawn");
            Same($"{kept.IsAlive} {late.IsAlive} {crowd.AgentAt(1).Id == lost.Id}", "True False True");
            Same(play(), future);

            kept.Goto("swing");
            Same(Crowds.Ogres().SpawnSaved(kept.Save()).State, "alive.fight.swing");
        }

        public static void AReplicaHearsWhatItsAuthorityDoes()
        {
            Crowd server = Crowds.Ogres(), client = Crowd.Replica(Brain.Open(Runner.Case("ogre.brain.toml")));
            Agent ogre = server.Spawn();
            server.Flush();
            Journal said = new Journal(server), heard = new Journal(client);
            client.Entered += (_, state) => { if (client.IsCatchingUp) heard.Add("late"); };
            client.Apply(server.FullSync());
            Same(heard.Take(), "0 spawn; 0 enter alive; late; 0 enter alive.巡逻; late");

            ogre.Send("hit", 3);
            Agent other = server.Spawn();
            server.Step(2);
            other.Despawn();
            client.Apply(server.Delta());
            Same(heard.Take(), said.Take());
            Same(client.Agents.Single().Get("hp").Number, 17);
            Fails(ErrorKind.ReadOnly, () => client.AgentAt(0).SetState("dead"));

            ogre.Goto("swing");
            server.Delta();
            server.Step(0.1);
            Fails(ErrorKind.BadData, () => client.Apply(server.Delta()));
            Same(client.NeedsFullSync, true);
            client.Apply(server.FullSync());
            Same(client.AgentAt(0).State, "alive.fight.swing");
        }

        public static void ARecordingHoldsEveryStep()
        {
            Crowd crowd = Crowds.Ogres();
            crowd.StartRecording();
            crowd.Spawn();
            crowd.Step(1);
            byte[] head = crowd.TakeRecording();
            crowd.Step(1);
            Same(crowd.IsRecording, true);
            byte[] whole = head.Concat(crowd.StopRecording()).ToArray();

            Same(mobmind_playback_new(whole, (UIntPtr)whole.Length, out IntPtr playback, out ulong first, out ulong last), 0);
            Same(mobmind_playback_seek(playback, last), 0);
            Same(mobmind_crowd_checksum(playback, out ulong checksum), 0);
            mobmind_crowd_free(playback);
            Same(last - first, 2ul);
            Same(checksum, crowd.Checksum());
        }

        // The C# layer only writes recordings.
        [DllImport("mobmind_c")] static extern int mobmind_playback_new(byte[] bytes, UIntPtr length, out IntPtr playback, out ulong first, out ulong last);
        [DllImport("mobmind_c")] static extern int mobmind_playback_seek(IntPtr playback, ulong step);
        [DllImport("mobmind_c")] static extern int mobmind_crowd_checksum(IntPtr crowd, out ulong checksum);
        [DllImport("mobmind_c")] static extern void mobmind_crowd_free(IntPtr crowd);
    }
}
