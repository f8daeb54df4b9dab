using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Mobmind.Tests
{
    /// <summary>Runs each public method of each class whose name ends in "Tests", or in the second argument.</summary>
    static class Runner
    {
        static string brains;

        public static string Shipped(string file) => Path.Combine(brains, file);

        public static string Case(string file) => Path.Combine(brains, "../bindings/cases", file);

        static int Main(string[] arguments)
        {
            brains = arguments[0];
            string ending = arguments.ElementAtOrDefault(1) ?? "Tests";
            MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith(ending))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            int failed = 0;
            foreach (MethodInfo test in tests)
            {
                try { test.Invoke(null, null); }
                catch (TargetInvocationException error)
                {
                    failed++;
                    Console.WriteLine($"FAILED {test.DeclaringType.Name}.{test.Name}: {error.InnerException}");
                }
            }
            Console.WriteLine($"C#: {tests.Length - failed} passed, {failed} failed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }
    }

    static class Check
    {
        public static void Same<T>(T actual, T expected)
        {
            if (!EqualityComparer<T>.Default.Equals(actual, expected)) throw new Exception($"expected\n  {expected}\nfound\n  {actual}");
        }

        public static void Near(double actual, double expected, double within)
        {
            if (!(Math.Abs(actual - expected) <= within)) throw new Exception($"expected {expected}, found {actual}");
        }

        public static void Has(string text, string part)
        {
            if (!text.Contains(part)) throw new Exception($"expected `{part}` in\n{text}");
        }

        public static T Throws<T>(Action action) where T : Exception
        {
            try { action(); }
            catch (T error) { return error; }
            throw new Exception($"expected a {typeof(T).Name}");
        }

        public static string Fails(ErrorKind kind, Action action)
        {
            MobmindException error = Throws<MobmindException>(action);
            Same(error.Kind, kind);
            return error.Message;
        }
    }

    /// <summary>Collects what handlers and states hear.</summary>
    sealed class Journal
    {
        readonly List<string> lines = new List<string>();

        public Journal() { }

        public Journal(Crowd crowd)
        {
            crowd.Spawned += agent => Add($"{agent.Row} spawn");
            crowd.Despawned += agent => Add($"{agent.Row} despawn");
            crowd.Entered += (agent, state) => Add($"{agent.Row} enter {state}");
            crowd.Exited += (agent, state) => Add($"{agent.Row} exit {state}");
            crowd.Cue += (agent, cue, payload) =>
                Add($"{agent.Row} emit {cue}" + string.Concat(Enumerable.Range(0, payload.Count).Select(i => " " + payload[i])));
        }

        public void Add(string line) => lines.Add(line);

        public string Take()
        {
            string all = string.Join("; ", lines);
            lines.Clear();
            return all;
        }
    }

    sealed class Spy : ISuspendableState
    {
        readonly Journal journal;
        readonly string name;

        public Spy(Journal journal, string name)
        {
            this.journal = journal;
            this.name = name;
        }

        public Action Entering { get; set; }
        public Action Updating { get; set; }

        public void OnEnter() => Note("enter", Entering);
        public void OnUpdate(float seconds) => Note($"update({(Value)seconds})", Updating);
        public void OnExit() => Note("exit", null);
        public void OnSuspend() => Note("suspend", null);
        public void OnReturn() => Note("return", null);

        void Note(string hook, Action then)
        {
            then?.Invoke();
            journal.Add($"{hook} {name}");
        }
    }

    static class Crowds
    {
        public static Crowd Of(Brain brain)
        {
            using (brain) return new Crowd(brain);
        }

        public static Crowd Ogres() => Of(Brain.Open(Runner.Case("ogre.brain.toml")));
    }
}
