using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Mobmind.Trace
{
    /// <summary>The C# end of <c>cargo xtask trace csharp</c>. xtask/hosts/src/bin/relay.rs describes the lines it reads.</summary>
    static class TraceHost
    {
        /// <summary>Leaves the answers to the scenario. A trace shows neither what a restore hands back nor what a despawn ends.</summary>
        sealed class Reporter : ITask
        {
            public void OnStart(TaskRun run)
            {
                if (!run.IsRestored) Report("start", run.Agent, run.Name, run.Arguments);
            }

            public void OnUpdate(TaskRun run, float seconds) { }

            public void OnCancel(TaskRun run)
            {
                if (!isDespawning) Report("cancel", run.Agent, run.Name);
            }
        }

        const string Squad = "default";

        static readonly StreamWriter output = new StreamWriter(Console.OpenStandardOutput());
        static readonly List<Crowd> crowds = new List<Crowd>();
        static Squads squads = new Squads();
        static Brain brain;
        static string[] tasks;
        static Crowd crowd;
        static Agent selected;
        static bool isDespawning;

        static Agent Agent => selected ?? throw new ArgumentException("there is no agent");

        static void Main()
        {
            var input = new StreamReader(Console.OpenStandardInput());
            for (string line; (line = input.ReadLine()) != null; output.Flush())
            {
                string[] parts = line.Split(' ');
                try { Say("ok", Serve(parts[0], parts.Skip(1).Select(FromHex).ToArray())); }
                catch (Exception error) when (error is MobmindException || error is ArgumentException) { Say("error", Text(error.Message)); }
            }
        }

        static IEnumerable<byte[]> Serve(string word, byte[][] fields)
        {
            string name = fields.Length > 0 ? Encoding.UTF8.GetString(fields[0]) : null;
            IEnumerable<Value> values = fields.Skip(1).Select(ToValue);
            isDespawning = word == "despawn";
            switch (word)
            {
                case "load": Load(fields); break;
                case "tasks": tasks = fields.Select(Encoding.UTF8.GetString).ToArray(); break;
                case "reset": crowds.Clear(); squads = new Squads(); break;
                case "crowd": AddCrowd(); break;
                case "as": Select(fields[0]); break;
                case "who": return new[] { PlaceOf(Agent) };
                case "despawn": Agent.Despawn(); break;
                case "update": squads.Update(BitConverter.ToDouble(fields[0], 0)); break;
                case "share": squads.Update(BitConverter.ToDouble(fields[0], 0), false); break;
                case "set-shared": squads.Set(Squad, name, values.Single()); break;
                case "save-squads": return new[] { squads.Snapshot() };
                case "restore-squads": squads.Restore(fields[0]); break;
                case "oldest": return Agent.RunningTasks().Where(run => run.Name == name).Select(run => run.Ticket).OrderBy(ticket => ticket).Select(BitConverter.GetBytes);
                case "finish": if (values.Any()) Run(fields[0]).Finish(values.Single()); else Run(fields[0]).Finish(); break;
                case "fail": Run(fields[0]).Fail(); break;
                case "spawn": Spawn(fields); break;
                case "step": crowd.Step(BitConverter.ToDouble(fields[0], 0)); break;
                case "set": Agent.Set(name, values.Single()); break;
                case "param": crowd.SetParam(name, values.Single()); break;
                case "send": Agent.Send(name, values.ToArray()); break;
                case "tune": Agent.Tune(name, values.Single()); break;
                case "untune": Agent.Untune(name); break;
                case "time-scale": Agent.TimeScale = ToValue(fields[0]).Number; break;
                case "restart": Agent.Restart(); break;
                case "retire": Agent.Retire(); break;
                case "goto": Agent.Goto(name); break;
                case "reenter": Agent.SetState(name); break;
                case "seed": Agent.Reseed(BitConverter.ToUInt64(fields[0], 0)); break;
                case "pause": Agent.IsPaused = true; break;
                case "unpause": Agent.IsPaused = false; break;
                case "get": return new[] { FromValue(Agent.Get(name)) };
                case "leaves": return Agent.ActiveLeaves().SelectMany(Text);
                case "save": return new[] { crowd.Snapshot() };
                case "restore": return Text(Restore(fields[0]));
                case "reload": return Text(Reload());
                case "why": return Text(Agent.WhyNot(name));
                case "why-send": return Text(Agent.WhyNotEvent(name, values.ToArray()));
                default: throw new InvalidDataException("unknown request: " + word);
            }
            return Enumerable.Empty<byte[]>();
        }

        static void Load(byte[][] fields)
        {
            var files = new Dictionary<string, byte[]>();
            for (int i = 0; i < fields.Length; i += 2) files[Encoding.UTF8.GetString(fields[i])] = fields[i + 1];
            brain?.Dispose();
            brain = Brain.Load(Encoding.UTF8.GetString(fields[0]), fields[1], name => files.TryGetValue(name, out byte[] bytes) ? bytes : null);
        }

        static void AddCrowd()
        {
            var added = new Crowd(brain);
            added.SetSeed((ulong)crowds.Count);
            crowds.Add(added);
            squads.Add(added);
            added.Entered += (who, state) => Report("enter", who, state);
            added.Exited += (who, state) => Report("exit", who, state);
            added.Suspended += (who, state) => Report("suspend", who, state);
            added.Returned += (who, state) => Report("return", who, state);
            added.Cue += (who, cue, payload) => Report("emit", who, cue, payload);
            foreach (string task in tasks) added.AddTask(task, new Reporter());
        }

        static void Select(byte[] place)
        {
            crowd = crowds[place[0]];
            selected = crowd.Agents.FirstOrDefault(each => each.Id == BitConverter.ToUInt64(place, 1));
        }

        static void Spawn(byte[][] fields)
        {
            selected = crowd.Spawn(new SpawnOptions { Squad = Squad, Seed = fields.Length > 0 ? BitConverter.ToUInt64(fields[0], 0) : (ulong?)null });
            crowd.Flush();
        }

        static string Restore(byte[] snapshot)
        {
            string report = crowd.Restore(snapshot);
            crowd.Flush();
            return report;
        }

        static string Reload()
        {
            string report = crowd.Reload(brain);
            foreach (string task in tasks) crowd.AddTask(task, new Reporter());
            return report;
        }

        static TaskRun Run(byte[] ticket) => Agent.RunningTasks().Single(run => run.Ticket == BitConverter.ToUInt32(ticket, 0));

        static byte[] PlaceOf(Agent agent) => Field((byte)crowds.IndexOf(agent.Crowd), BitConverter.GetBytes(agent.Id));

        static void Report(string word, Agent agent, string name, Payload payload = default(Payload)) =>
            Say(word, new[] { PlaceOf(agent) }.Concat(Text(name)).Concat(Enumerable.Range(0, payload.Count).Select(i => FromValue(payload[i]))));

        static void Say(string word, IEnumerable<byte[]> fields) =>
            output.Write(word + string.Concat(fields.Select(field => " " + BitConverter.ToString(field).Replace("-", ""))) + "\n");

        static byte[][] Text(string text) => new[] { Encoding.UTF8.GetBytes(text) };

        static byte[] FromHex(string digits) =>
            Enumerable.Range(0, digits.Length / 2).Select(i => Convert.ToByte(digits.Substring(2 * i, 2), 16)).ToArray();

        static Value ToValue(byte[] field)
        {
            Func<int, float> number = place => BitConverter.ToSingle(field, 1 + 4 * place);
            switch (field[0])
            {
                case 0: return Value.None;
                case 1: return number(0);
                case 2: return number(0) != 0;
                case 4: return BitConverter.ToInt64(field, 1);
                case 6: return Value.FromEntity(BitConverter.ToUInt64(field, 1));
                case 7: return Value.FromPoint(number(0), number(1), number(2));
                default: return Value.FromChoice(Encoding.UTF8.GetString(field, 1, field.Length - 1));
            }
        }

        static byte[] FromValue(Value value)
        {
            switch (value.Kind)
            {
                case ValueKind.Number: return Field(1, BitConverter.GetBytes(value.Number));
                case ValueKind.Flag: return Field(2, BitConverter.GetBytes(value.Flag ? 1f : 0f));
                case ValueKind.Text: return Field(3, Encoding.UTF8.GetBytes(value.Text));
                case ValueKind.Int: return Field(4, BitConverter.GetBytes((long)value.Int));
                case ValueKind.Choice: return Field(5, Encoding.UTF8.GetBytes(value.Text));
                case ValueKind.Entity: return Field(6, BitConverter.GetBytes(value.Entity.Value));
                case ValueKind.Point: return Field(7, new[] { value.X, value.Y, value.Z }.SelectMany(number => BitConverter.GetBytes(number)));
                default: return new byte[1];
            }
        }

        static byte[] Field(byte kind, IEnumerable<byte> rest) => new[] { kind }.Concat(rest).ToArray();
    }
}
