using System;
using System.Collections;
using System.Linq;
using UnityEngine;
using static Mobmind.Tests.Check;

namespace Mobmind.Tests
{
    static class TaskTests
    {
        sealed class Witness : ITask
        {
            readonly Journal journal;

            public Witness(Journal journal) => this.journal = journal;

            public TaskRun Last { get; private set; }

            public void OnStart(TaskRun run) => journal.Add($"{((Last = run).IsRestored ? "resume" : "start")} {run.Name} {(Value)(float)run.Age}");
            public void OnUpdate(TaskRun run, float seconds) => journal.Add($"update {(Value)seconds}");
            public void OnCancel(TaskRun run) => journal.Add("cancel " + run.Name);
        }

        static Brain Sentry() => Brain.Open(Runner.Case("sentry.brain.toml"));

        static Crowd Sentries()
        {
            Crowd crowd = Crowds.Of(Sentry());
            crowd.AddTask("find_cover", FindCover);
            return crowd;
        }

        static IEnumerator FindCover(TaskRun run)
        {
            run.Finish(Value.FromPoint(1, 2, 3));
            yield break;
        }

        static IEnumerator Wait(TaskRun run, double until)
        {
            while (run.Age < until) yield return null;
        }

        static IEnumerator RunTo(TaskRun run, Journal journal, double length)
        {
            journal.Add($"run to {run["place"]} at {run["speed"]}");
            try { yield return Wait(run, length); }
            finally { journal.Add("stop"); }
        }

        static IEnumerator Misuse(TaskRun run)
        {
            yield return 5;
        }

        public static void AnIteratorSucceedsAtItsEndAndCleansUpWhenCancelled()
        {
            Crowd crowd = Sentries();
            var journal = new Journal();
            Agent quick = crowd.Spawn(), slow = crowd.Spawn();
            quick.AddTask("run_to", run => RunTo(run, journal, 0.5));
            slow.AddTask("run_to", run => RunTo(run, journal, 5));
            quick.Goto("hide");
            slow.Goto("hide");
            crowd.Step(0.25);
            Same(journal.Take(), "run to 1,2,3 at 250; run to 1,2,3 at 250");
            crowd.Step(0.25);
            Same($"{journal.Take()} {quick.State} {slow.State}", "stop watch hide");
            crowd.Step(0.5);
            Same($"{journal.Take()} {slow.State}", "stop cower");
            slow.Goto("hide");
            slow.Despawn();
            Same(journal.Take(), "run to 1,2,3 at 250; stop");
        }

        public static void AClassHearsOfItsRunsAndALateAnswerHarmsNothing()
        {
            Crowd crowd = Sentries();
            var journal = new Journal();
            var witness = new Witness(journal);
            crowd.AddTask("run_to", witness);
            Agent sentry = crowd.Spawn(new SpawnOptions { TimeScale = 2 });
            sentry.Goto("hide");
            TaskRun first = witness.Last;
            crowd.Step(0.125);
            sentry.IsPaused = true;
            crowd.Step(0.125);
            sentry.SetState("hide");
            first.Fail();
            Same($"{journal.Take()} {sentry.State}", "start run_to 0; update 0.25; cancel run_to; start run_to 0 hide");
            Fails(ErrorKind.BadArgument, () => witness.Last.Finish(true));
            Has(Fails(ErrorKind.UnknownName, () => witness.Last["sped"].ToString()), "speed");
            witness.Last.Finish();
            Same($"{journal.Take()}{sentry.State}", "watch");
            sentry.Goto("hide");
            crowd.Dispose();
            witness.Last.Finish(1);
            witness.Last.Fail();
        }

        public static void ATaskWithoutCodeIsReportedOnceAndFails()
        {
            Crowd crowd = Sentries();
            Agent first = crowd.Spawn(), second = crowd.Spawn();
            Has(Fails(ErrorKind.UnimplementedTask, () => first.Goto("hide")), "`run_to`");
            second.Goto("hide");
            Same($"{first.State} {second.State}", "cower cower");
            Has(Fails(ErrorKind.UnknownName, () => crowd.AddTask("run_too", FindCover)), "`run_to`");
        }

        public static void TasksThatFailForEverAreCutOff()
        {
            Crowd crowd = Crowds.Of(Brain.Parse("tasks.dig = {}\nstate.mine = { steps = ['dig()'], go = [{ to = 'mine', failed = true }] }"));
            crowd.Spawn();
            var errors = Throws<AggregateException>(crowd.Flush).InnerExceptions.Cast<MobmindException>();
            Same(string.Join(" ", errors.Select(error => error.Kind)), "UnimplementedTask CutOff");
        }

        public static void ATaskThatGoesWrongFails()
        {
            Crowd crowd = Sentries();
            Agent sentry = crowd.Spawn();
            sentry.AddTask("run_to", Misuse);
            Has(Throws<NotSupportedException>(() => sentry.Goto("hide")).Message, "`run_to`");
            Same(sentry.State, "cower");
            sentry.AddTask("run_to", FindCover);
            Fails(ErrorKind.BadArgument, () => sentry.Goto("hide"));
            Same(sentry.State, "cower");
        }

        public static void TasksAreHandedBackAfterARestoreAndToALateJoiner()
        {
            Crowd crowd = Sentries(), replica = Crowd.Replica(Sentry());
            Journal journal = new Journal(), seen = new Journal();
            var witness = new Witness(journal);
            crowd.AddTask("run_to", witness);
            replica.AddTask("run_to", new Witness(seen));
            Agent sentry = crowd.Spawn();
            sentry.Goto("hide");
            crowd.Step(0.25);
            TaskRun before = witness.Last;
            journal.Take();

            crowd.Restore(crowd.Snapshot());
            before.Fail();
            crowd.Flush();
            Same($"{journal.Take()} {witness.Last["speed"]} {sentry.State}", "cancel run_to; resume run_to 0.25 250 hide");
            Agent twin = crowd.SpawnSaved(sentry.Save());
            crowd.Flush();
            Same(witness.Last.Agent, twin);
            twin.Despawn();

            replica.Apply(crowd.FullSync());
            Same(seen.Take(), "resume run_to 0.25");
            sentry.RunningTasks().Single().Finish();
            replica.Apply(crowd.Delta());
            Same($"{seen.Take()} {replica.Agents.Single().State}", "cancel run_to watch");
        }

        public static void AChooserAtTheRootBeginsInNoState()
        {
            Agent agent = Crowds.Of(Brain.Parse("state = { choose = 'first', idle.steps = ['wait(1s)'] }")).Spawn();
            Same(agent.State, "");
            agent.Crowd.Step(0.1);
            Same(agent.State, "idle");
        }

        public static void ALogHasTasksToAnswer()
        {
            Crowd crowd = Crowds.Of(Sentry());
            crowd.KeepsLog = true;
            Agent sentry = crowd.Spawn();
            sentry.Goto("hide");
            foreach (LogEntry entry in crowd.ReadLog())
                if (entry.Kind == EntryKind.TaskStart) entry.Agent.Finish(entry.Ticket, Value.FromPoint(4, 5));
            TaskRun run = sentry.RunningTasks().Single();
            Same($"{run.Name} {run.Arguments[0]}", "run_to 4,5,0");
            sentry.Fail(run.Ticket);
            Same(sentry.State, "cower");
        }

        public static void ComponentsOfTwoBrainsShareASquad()
        {
            MobmindAgent[] minds = Enumerable.Range(0, 4)
                .Select(_ => UnityLayerTests.Mind((BrainAsset)UnityLayerTests.Import(Runner.Case("sentry.brain.toml")).mainObject)).ToArray();
            minds[3].Squad = "tower";
            foreach (MobmindAgent mind in minds)
                foreach (string task in new[] { "find_cover", "swing" }) mind.Agent.AddTask(task, new Witness(new Journal()));
            Func<string> play = () =>
            {
                for (int step = 0; step < 5; step++) UnityLayerTests.FixedUpdate(minds);
                return string.Join(" ", minds.Select(mind => mind.Agent.State));
            };
            var player = new GameObject();
            minds[0].Agent.Send("spotted", player.ToValue());
            Same(play(), "hide strike close_in watch");
            Same(minds[2].Agent.Get("intruder").ToGameObject(), player);
            Same(minds[1].Agent.HoldsToken("melee"), true);
            Fails(ErrorKind.NoToken, () => minds[0].Agent.Goto("strike"));

            Squads squads = MobmindAgent.Squads;
            byte[] saved = squads.Snapshot();
            squads.Set(MobmindAgent.DefaultSquad, "alarm", 9);
            squads.Restore(saved);
            squads.SetTokenCount(MobmindAgent.DefaultSquad, "melee", 3);
            UnityEngine.Object.Destroy(player);
            Same(play(), "hide strike strike watch");
            minds[0].Agent.Goto("strike");
            Same($"{minds[0].Agent.State} {squads.Get(MobmindAgent.DefaultSquad, "alarm")} {minds[2].Agent.Get("intruder")}", "strike 1 none");
            minds[3].Squad = "";
            Same(minds[3].Agent.Squad, MobmindAgent.DefaultSquad);
            foreach (MobmindAgent mind in minds) mind.Brain = null;
        }
    }
}
