using System.Collections.Generic;

namespace Mobmind
{
    /// <summary>A number for each text that has been a value. As in the library, they last as long as the process.</summary>
    static class Symbols
    {
        static readonly List<string> texts = new List<string>();
        static readonly Dictionary<string, int> numbers = new Dictionary<string, int>();

        public static int Of(string text)
        {
            lock (texts)
            {
                if (numbers.TryGetValue(text, out int known)) return known;
                texts.Add(text);
                return numbers[text] = texts.Count - 1;
            }
        }

        public static string Text(int number)
        {
            lock (texts) return texts[number];
        }
    }
}
