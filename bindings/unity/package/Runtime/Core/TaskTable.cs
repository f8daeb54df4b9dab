using System;
using System.Collections;
using System.Collections.Generic;
using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>The code for tasks, by name.</summary>
    struct TaskTable
    {
        Dictionary<string, object> byName;

        public IEnumerable<string> Names => (IEnumerable<string>)byName?.Keys ?? Array.Empty<string>();

        public bool Has(string task) => byName != null && byName.ContainsKey(task);

        public unsafe void Add(Crowd crowd, string task, object code)
        {
            if (code == null) throw new ArgumentNullException(nameof(code));
            MobmindName found;
            fixed (byte* name = crowd.Encode(task)) crowd.Check(Native.mobmind_crowd_find_task(crowd.Pointer, name, &found));
            crowd.HasTaskCode = true;
            (byName = byName ?? new Dictionary<string, object>())[task] = code;
        }

        /// <summary>The code for one run, or null.</summary>
        public ITask Make(string task)
        {
            if (byName == null || !byName.TryGetValue(task, out object code)) return null;
            return code as ITask ?? new IteratorTask((Func<TaskRun, IEnumerator>)code);
        }
    }
}
