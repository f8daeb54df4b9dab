using System;
using System.Linq;
using static Mobmind.Tests.Check;

namespace Mobmind.Tests
{
    static class BodyTests
    {
        const ulong Hero = 1, Wolf = 2;
        const string Grunt = @"
            params.sight = 500
            senses.player = { group = 'player', range = 'sight', sight = true }
            [state.chase]
            steps = ['move_to(player, speed = 100, within = 50)', 'play(swing)']
            go = [{ to = 'lost', failed = true }, { to = 'rest', done = true }]
            [state.rest]
            [state.lost]";

        static Crowd World(Brain brain, float heroX)
        {
            Crowd crowd = Crowds.Of(brain);
            crowd.Targets = new Targets();
            crowd.Targets.Place(Hero, new BodyPoint(heroX, 0));
            crowd.Targets.Join(Hero, "player");
            return crowd;
        }

        static Crowd Chargers(float heroX) => World(Brain.Open(Runner.Shipped("whole/charger.brain.toml")), heroX);

        static BodyOptions Legs(BodyQueryHandler answer = null) => new BodyOptions(Wolf, BodySpace.TopDown, 10) { Answer = answer };

        static Agent Spawn(Crowd crowd, BodyQueryHandler answer = null) => crowd.Spawn(new SpawnOptions { Body = Legs(answer) });

        static BodyMotion Run(Agent agent, int steps)
        {
            for (int step = 0; step < steps; step++)
            {
                agent.Crowd.Step(0.01);
                BodyMotion motion = agent.Body.Motion;
                agent.Body.SetPose(motion.Position, motion.Velocity);
            }
            return agent.Body.Motion;
        }

        static double Until(Agent agent, string state)
        {
            double start = agent.Crowd.Time;
            while (!agent.IsIn(state) && agent.Crowd.Time < start + 60) Run(agent, 1);
            return agent.Crowd.Time - start;
        }

        public static void TheChargerMeetsItsFiguresAndASaveRepeatsItsDash()
        {
            Crowd crowd = Chargers(190);
            Agent charger = Spawn(crowd);
            Near(Until(charger, "chase"), 0.4, 0.011);
            Near(Run(charger, 10).Velocity.X, 40, 1e-3);
            Until(charger, "windup");
            Near(charger.Body.Motion.Position.X, 40, 1);
            Near(Until(charger, "dash"), 0.75, 0.011);
            Near(charger.Body.Motion.Velocity.X, 400 * Math.Exp(-3 * 0.005), 0.1);

            byte[] minds = crowd.Snapshot(), body = charger.Body.Save();
            string later = Run(charger, 150).Position.ToString();
            crowd.Restore(minds);
            Fails(ErrorKind.BadData, () => charger.Body.Restore(minds));
            charger.Body.Restore(body);
            Same(Run(charger, 150).Position.ToString(), later);

            Agent twin = crowd.SpawnSaved(charger.Save());
            twin.AddBody(Legs());
            twin.Body.Restore(charger.Body.Save());
            Same(Run(twin, 1).Position.ToString(), charger.Body.Motion.Position.ToString());
        }

        public static void TheGameAnswersRaysPathsAndAnimations()
        {
            bool isHidden = false;
            BodyQueryHandler answer = (ref BodyQuery query) =>
            {
                if (query.Question == BodyQuestion.Sight) query.Answer(!isHidden && query.Target == Hero && query.Body == Wolf && query.To.X == 150);
                if (query.Question == BodyQuestion.Path && query.From.Y < 29) query.AnswerPoint(new BodyPoint(0, 30));
                if (query.Animation == "swing") query.AnswerLength(0.5f);
            };
            Crowd crowd = World(Brain.Parse(Grunt), 150);
            var troubles = new Journal();
            crowd.Troubled += (agent, text, isMistake) => troubles.Add($"{text} {isMistake}");
            Agent grunt = Spawn(crowd, answer);
            Near(Run(grunt, 30).Position.Y, 30, 1e-3);
            Same(Run(grunt, 110).Animation, "swing");
            Near(Until(grunt, "rest"), 0.44, 0.02);

            isHidden = true;
            grunt.Restart(Legs(answer));
            Run(grunt, 1);
            Same($"{grunt.State}: {troubles.Take()}", "lost: `move_to`: the place is none, lost or gone False");
            isHidden = false;
            grunt.Restart(Legs(answer));
            Same(grunt.Get("player").Entity, Hero);
            grunt.Tune("sight", 100);
            grunt.Restart(Legs(answer));
            Same(grunt.Get("player").IsNone, true);
            Same(crowd.Spawn(new SpawnOptions { Body = Legs(), Values = { ["sight"] = 100 } }).Get("player").IsNone, true);
        }

        public static void CodeForAStandardTaskTakesTheBodysPlace()
        {
            Crowd crowd = World(Brain.Parse(Grunt), 150);
            Agent grunt = Spawn(crowd);
            crowd.AddTask("move_to", run => Enumerable.Repeat<object>(null, 20).GetEnumerator());
            BodyMotion motion = Run(grunt, 10);
            Same($"{motion.IsReplaced} {motion.Position}", "True 0,0,0");
            Near(Until(grunt, "rest"), 0.11, 0.025);
            Crowd bare = World(Brain.Parse(Grunt), 150);
            bare.Spawn();
            Has(Fails(ErrorKind.UnimplementedTask, bare.Flush), "give the agent a body");
        }

        public static void PushesTouchesAndNoisesArrive()
        {
            Crowd crowd = World(Brain.Parse(@"
                senses.foe.group = 'red'
                [state.idle]
                steps = ['patrol(speed = 10)']
                go = [{ on = 'noise', do = 'emit(heard)' }, { on = 'touch', when = 'event.other == foe', do = 'emit(felt)' }]"), 500);
            Agent guard = crowd.Spawn(new SpawnOptions { Body = new BodyOptions(Wolf, BodySpace.TopDown, 10) { Groups = { ["foe"] = "player" }, Waypoints = { new BodyPoint(900, 0) } } });
            crowd.Flush();
            var journal = new Journal(crowd);
            crowd.Noise(new BodyPoint(50, 0), 40);
            Same($"{Run(guard, 1).Velocity} {journal.Take()}", "10,0,0 ");
            crowd.Noise(new BodyPoint(50, 0), 60);
            guard.Body.Touch(Hero);
            guard.Body.Push(new BodyPoint(0, 80));
            Near(Run(guard, 100).Position.Y, 10, 0.2);
            Same(journal.Take(), "0 emit heard; 0 emit felt");
            Same(crowd.Senses()["foe"], "red");
        }

        public static void BadInputIsRefusedAndChangesNothing()
        {
            Crowd crowd = Chargers(1000);
            Agent charger = Spawn(crowd);
            string before = Run(charger, 50).Position.ToString();
            Has(Fails(ErrorKind.BadArgument, () => charger.Body.SetPose(new BodyPoint(float.NaN, 0), default(BodyPoint))), "position");
            Has(Fails(ErrorKind.BadArgument, () => charger.AddBody(new BodyOptions(Wolf, BodySpace.TopDown, 1) { Speed = -1 })), "speed");
            Has(Fails(ErrorKind.UnknownName, () => charger.Body.SetGroup("playr", "red")), "player");
            Fails(ErrorKind.UnknownName, () => crowd.Spawn(new SpawnOptions { Body = Legs(), Values = { ["nothing"] = 1 } }));
            Fails(ErrorKind.BadStep, () => crowd.Step(double.NaN));
            Same($"{charger.Body.Motion.Position} {crowd.Count}", before + " 1");
            Same(crowd.Spawn().Get("player").IsNone, true);
            Throws<InvalidOperationException>(() => Spawn(Crowds.Ogres()));
        }

        public static void AnAnswerThatMisbehavesLeavesTheStepWhole()
        {
            Crowd crowd = World(Brain.Parse(Grunt), 150);
            Action misdeed = null;
            Agent grunt = Spawn(crowd, (ref BodyQuery query) => { if (query.Question == BodyQuestion.Sight) misdeed?.Invoke(); });
            foreach (Action each in new Action[] { () => crowd.Step(1), () => Spawn(crowd), () => grunt.AddBody(Legs()) })
            {
                misdeed = each;
                Throws<InvalidOperationException>(() => crowd.Step(0.01));
                Near(grunt.Body.Motion.Velocity.X, 100, 1e-3);
            }
            misdeed = crowd.Dispose;
            Throws<ObjectDisposedException>(() => crowd.Step(0.01));
        }

        public static void ASteadyFrameMakesNoGarbage()
        {
            Crowd crowd = Chargers(100);
            int asked = 0, frame = 0;
            Agent charger = Spawn(crowd, (ref BodyQuery query) => asked++);
            crowd.Troubled += (agent, text, isMistake) => asked++;
            Same(GarbageTests.Steady.Bytes(() =>
            {
                crowd.Targets.Place(Hero, new BodyPoint(frame++ % 400, 0));
                Run(charger, 1);
            }), 0L);
            Same(asked > 0, true);
        }
    }
}
