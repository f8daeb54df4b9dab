using System;
using System.Linq;
using UnityEngine;
using static Mobmind.Tests.Check;

namespace Mobmind.Tests
{
    static class ValueTests
    {
        enum Weapon { Sword, LongBow, Axe }

        static Crowd Hunters() => Crowds.Of(Brain.Open(Runner.Case("hunter.brain.toml")));

        static MobmindAgent Hunter() => UnityLayerTests.Mind((BrainAsset)UnityLayerTests.Import(Runner.Case("hunter.brain.toml")).mainObject);

        public static void EveryTypeGoesInAndComesOut()
        {
            Crowd crowd = Hunters();
            Agent hunter = crowd.Spawn();
            var shot = default(Payload);
            hunter.Cue += (_, cue, payload) => shot = cue == "shoot" ? payload : shot;
            Same(hunter.Get("foe").Entity, null);
            hunter.Send("hit", Value.FromEntity(ulong.MaxValue), Value.FromPoint(1.5f, -2, 3));
            Same($"{hunter.Get("den")} {hunter.Get("den").Y}", "1.5,-2,3 -2");
            hunter.Set("foe.distance", 50);
            hunter.Set("weapon", Value.FromEnum(Weapon.LongBow));
            hunter.Set("arrows", 16777216);
            crowd.Step(0.5);
            crowd.Step(0.5);
            crowd.Dispose();
            Same(shot[0].Entity, ulong.MaxValue);
            Same(shot[1].ToEnum<Weapon>(), Weapon.LongBow);
            Same(shot[1], Value.FromChoice("long_bow"));
            Same(shot[2].Int, 16777215);
            Same(shot[3].Text, "bow/弦.ogg");
        }

        public static void AWrongValueNamesItsPlaceAndChangesNothing()
        {
            Crowd crowd = Hunters();
            Agent hunter = crowd.Spawn();
            ulong before = crowd.Checksum();
            Has(Fails(ErrorKind.WrongType, () => hunter.Set("foe", 7)), "`foe`");
            Has(Fails(ErrorKind.WrongType, () => hunter.Send("hit", Value.None, true)), "from");
            Has(Fails(ErrorKind.BadArgument, () => hunter.Set("arrows", 16777217)), "`arrows`");
            Has(Fails(ErrorKind.BadArgument, () => hunter.Set("weapon", Value.FromEnum(Weapon.Axe))), "`long_bow`");
            Fails(ErrorKind.BadArgument, () => hunter.TimeScale = float.NaN);
            Has(Fails(ErrorKind.UnknownName, () => crowd.Spawn(new SpawnOptions { Values = { ["windupp"] = 1 } })), "`windup`");
            Fails(ErrorKind.WrongType, () => hunter.Get("den").X.ToString());
            Fails(ErrorKind.WrongType, () => hunter.Get("weapon").ToEnum<DayOfWeek>());
            Same(crowd.Checksum(), before);
        }

        public static void AnIntegerStillServesAsANumber()
        {
            Agent ogre = Crowds.Ogres().Spawn();
            ogre.Set("hp", 16777217);
            Same(ogre.Get("hp"), 16777217);
            Same(((Value)2).GetHashCode(), ((Value)2f).GetHashCode());
            Same(((Value)(byte)2).Number + ((Value)3u).Number + ((Value)4UL).Number + default(Value).Number, 9);
        }

        public static void APayloadHoldsEightValuesAndNoReferences()
        {
            string fields = string.Join(", ", "abcdefgh".Select((name, i) => $"{name} = {i}"));
            Crowd crowd = Crowds.Of(Brain.Parse($"cues.all = {{ {fields} }}\nstate.idle.enter = 'emit(all)'"));
            var journal = new Journal(crowd);
            crowd.Spawn();
            crowd.Flush();
            Has(journal.Take(), "emit all 0 1 2 3 4 5 6 7");
            // This throws for a type that holds a reference.
            Same(System.Runtime.InteropServices.MemoryMarshal.AsBytes(new Span<Payload>(new Payload[1])).Length > 0, true);
        }

        public static void AnEliteIsTunedFromItsFirstMoment()
        {
            Crowd crowd = Hunters();
            var journal = new Journal();
            Agent elite = crowd.Spawn(new SpawnOptions { TimeScale = 2, Values = { ["favourite"] = Value.FromEnum(Weapon.LongBow), ["arrows"] = 9 } });
            elite.AddState("aim", new Spy(journal, "aim"));
            Same($"{elite.Get("weapon")} {elite.Get("arrows")} {crowd.GetParam("favourite")}", "long_bow 9 sword");
            elite.Tune("windup", 0.25f);
            elite.Set("foe", Value.FromEntity(0));
            elite.Set("foe.distance", 1);
            crowd.Step(0.125);
            crowd.Step(0.125);
            Same(journal.Take(), "enter aim; update(0.25) aim; exit aim");
            elite.Untune("windup");
            Same(elite.GetParam("windup"), 0.5f);
        }

        public static void RestartingAndRetiringAreHeardInOrderFromInsideHandlersToo()
        {
            Crowd crowd = Hunters();
            Agent hunter = crowd.Spawn();
            crowd.Flush();
            var journal = new Journal(crowd);
            crowd.Restarted += agent => journal.Add("restart");
            hunter.Entered += (agent, state) => { if (state == "spent") agent.Restart(); };
            hunter.Goto("spent");
            Same(journal.Take(), "0 exit rest; 0 enter spent; 0 exit spent; restart; 0 enter rest");

            Agent heir = null;
            hunter.AddState("aim", new Spy(journal, "own") { Entering = () => { hunter.Retire(); heir = crowd.Spawn(); } });
            hunter.Goto("aim");
            Same(journal.Take(), "0 exit rest; enter own; 0 enter aim; exit own; 0 exit aim; 0 emit lower; 0 despawn; 0 spawn; 0 enter rest");
            Same($"{hunter.IsAlive} {heir.IsAlive}", "False True");
            Fails(ErrorKind.StaleAgent, hunter.Retire);
        }

        public static void TypedValuesMakeNoGarbage()
        {
            Crowd crowd = Hunters();
            crowd.KeepsLog = true;
            Agent hunter = crowd.Spawn();
            var player = new GameObject();
            int shots = 0;
            Same(GarbageTests.Steady.Bytes(() =>
            {
                hunter.Restart();
                hunter.Send("hit", player.ToValue(), new Vector3(1, 2, 3).ToValue());
                hunter.Set("foe.distance", 1);
                hunter.Set("weapon", Value.FromEnum(Weapon.LongBow));
                crowd.Step(1);
                crowd.Step(1);
                foreach (LogEntry entry in crowd.ReadLog())
                    if (entry.Name == "shoot" && entry.Payload[0].ToGameObject() == player && entry.Payload[1].ToEnum<Weapon>() == Weapon.LongBow) shots++;
            }), 0);
            Same(shots, 1200);
        }

        public static void ADestroyedObjectIsNoneByTheNextStep()
        {
            MobmindAgent mind = Hunter();
            mind.SpawnOptions = new SpawnOptions { Values = { ["windup"] = 9 } };
            var player = new GameObject();
            player.transform.position = new Vector3(4, 5, 6);
            mind.Agent.Set("foe", player);
            mind.Agent.Set("den", new Vector3(1, 2, 3));
            mind.Agent.Set("foe.distance", 1);
            UnityLayerTests.FixedUpdate(new[] { mind });
            Same($"{mind.Agent.Delay("aim")?.Total} {mind.Agent.Get("foe").ToVector3()?.z} {mind.Agent.Get("den").ToVector3()?.z}", "9 6 3");
            UnityEngine.Object.Destroy(player);
            Same(ReferenceEquals(mind.Agent.Get("foe").ToGameObject(), null), true);
            UnityLayerTests.FixedUpdate(new[] { mind });
            Same($"{mind.Agent.State} {mind.Agent.Get("foe")} {player.ToValue()}", "rest none none");
        }

        public static void BoundIdsSurviveASaveAndCrossTheNetwork()
        {
            MobmindAgent mind = Hunter(), other = UnityLayerTests.Mind(mind.Brain);
            GameObject player = new GameObject(), stray = new GameObject();
            mind.Agent.Set("foe", player);
            other.Agent.Set("foe", stray);
            Entities.Bind(player, 42);
            Throws<ArgumentException>(() => Entities.Bind(stray, 42));
            byte[] saved = mind.Agent.Crowd.Snapshot(), message = mind.Agent.Crowd.FullSync();

            Entities.Clear();
            var twin = new GameObject();
            Entities.Bind(twin, 42);
            new GameObject().ToValue();
            Crowd loaded = Hunters(), replica = Crowd.Replica(Brain.Open(Runner.Case("hunter.brain.toml")));
            loaded.Restore(saved);
            Entities.ForgetMissing(loaded);
            replica.Apply(message);
            Same(string.Join(" ", loaded.Agents.Select(agent => agent.Get("foe"))), "42 none");
            Same(replica.Agents.Select(agent => agent.Get("foe").ToGameObject()).SequenceEqual(new[] { twin, null }), true);
        }
    }
}
