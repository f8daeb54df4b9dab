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
        static readonly StreamWriter output = new StreamWriter(Console.OpenStandardOutput());
        static Brain brain;
        static Crowd crowd;
        static Agent agent;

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
            switch (word)
            {
                case "load": Load(fields); break;
                case "spawn": Spawn(fields); break;
                case "step": crowd.Step(BitConverter.ToDouble(fields[0], 0)); break;
                case "set": agent.Set(name, values.Single()); break;
                case "param": crowd.SetParam(name, values.Single()); break;
                case "send": agent.Send(name, values.ToArray()); break;
                case "tune": agent.Tune(name, values.Single()); break;
                case "untune": agent.Untune(name); break;
                case "time-scale": agent.TimeScale = ToValue(fields[0]).Number; break;
                case "restart": agent.Restart(); break;
                case "retire": agent.Retire(); break;
                case "goto": agent.Goto(name); break;
                case "reenter": agent.SetState(name); break;
                case "seed": agent.Reseed(BitConverter.ToUInt64(fields[0], 0)); break;
                case "pause": agent.IsPaused = true; break;
                case "unpause": agent.IsPaused = false; break;
                case "get": return new[] { FromValue(agent.Get(name)) };
                case "leaves": return agent.ActiveLeaves().SelectMany(Text);
                case "save": return new[] { crowd.Snapshot() };
                case "restore": return Text(crowd.Restore(fields[0]));
                case "reload": return Text(crowd.Reload(brain));
                case "why": return Text(agent.WhyNot(name));
                case "why-send": return Text(agent.WhyNotEvent(name, values.ToArray()));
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

        static void Spawn(byte[][] fields)
        {
            crowd = new Crowd(brain);
            crowd.Spawned += spawned => agent = spawned;
            crowd.Entered += (_, state) => Say("enter", Text(state));
            crowd.Exited += (_, state) => Say("exit", Text(state));
            crowd.Suspended += (_, state) => Say("suspend", Text(state));
            crowd.Returned += (_, state) => Say("return", Text(state));
            crowd.Cue += (_, cue, payload) =>
                Say("emit", Text(cue).Concat(Enumerable.Range(0, payload.Count).Select(i => FromValue(payload[i]))));
            agent = fields.Length > 0 ? crowd.Spawn(BitConverter.ToUInt64(fields[0], 0)) : crowd.Spawn();
            crowd.Flush();
        }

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
