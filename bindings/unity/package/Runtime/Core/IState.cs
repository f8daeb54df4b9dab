using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;

namespace Mobmind
{
    /// <summary>Your code for one state of one agent. Give it to <see cref="Agent.AddState(string, IState)"/>.</summary>
    public interface IState
    {
        /// <summary>The state was entered.</summary>
        void OnEnter();

        /// <summary>The state is active after a step of this length, on the agent's own clock. Parents come before their children.</summary>
        void OnUpdate(float seconds);

        /// <summary>The state was left. Despawning leaves nothing.</summary>
        void OnExit();
    }

    /// <summary>A state that wants to know when an interrupt puts it aside, which is neither an exit nor an entry.</summary>
    public interface ISuspendableState : IState
    {
        /// <summary>The state was put aside. It gets no updates until it returns.</summary>
        void OnSuspend();

        /// <summary>The state is active again.</summary>
        void OnReturn();
    }

    /// <summary>The names of an enum's members, kept because ToString makes garbage.</summary>
    static class EnumNames<TEnum> where TEnum : struct, IConvertible
    {
        static readonly Dictionary<TEnum, string> names = Collect();
        static readonly Lazy<Dictionary<string, TEnum>> members = new Lazy<Dictionary<string, TEnum>>(Spell);

        public static string Of(TEnum member)
        {
            if (names.TryGetValue(member, out string name)) return name;
            RequireEnum();
            return member.ToString();
        }

        public static bool TryFind(string spelling, out TEnum member) => members.Value.TryGetValue(spelling, out member);

        public static void RequireEnum()
        {
            if (!typeof(TEnum).IsEnum) throw new ArgumentException(typeof(TEnum).Name + " is not an enum.");
        }

        static Dictionary<string, TEnum> Spell()
        {
            var found = new Dictionary<string, TEnum>();
            foreach (KeyValuePair<TEnum, string> member in names)
                foreach (string spelling in Spelling.Of(member.Value))
                    if (spelling == member.Value || !found.ContainsKey(spelling)) found[spelling] = member.Key;
            return found;
        }

        static Dictionary<TEnum, string> Collect()
        {
            var found = new Dictionary<TEnum, string>();
            if (typeof(TEnum).IsEnum)
                foreach (TEnum member in Enum.GetValues(typeof(TEnum))) found[member] = member.ToString();
            return found;
        }
    }

    static class Spelling
    {
        /// <summary>The ways in which a brain file may spell an enum member: WindUp, windup, wind_up.</summary>
        public static string[] Of(string member) => new[]
        {
            member,
            member.ToLowerInvariant(),
            Regex.Replace(member, @"(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})", "_").ToLowerInvariant(),
        };
    }
}
