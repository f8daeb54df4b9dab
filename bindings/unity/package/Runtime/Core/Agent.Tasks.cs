using System;
using System.Collections;
using System.Collections.Generic;
using Mobmind.Interop;

namespace Mobmind
{
    // An agent's tasks and its squad.
    public sealed unsafe partial class Agent
    {
        internal TaskTable TaskCode;
        internal List<TaskRun> Runs;

        /// <summary>The name of its squad, or null. On a change, its states that hold a token fail, and handlers hear of that with the next step.</summary>
        public string Squad
        {
            get
            {
                byte* name;
                Crowd.Check(Native.mobmind_agent_squad(Crowd.Pointer, LiveId, &name));
                return name == null ? null : Crowd.Texts.Decode(name);
            }
            set
            {
                MobmindStatus status;
                fixed (byte* name = value == null ? null : Crowd.Encode(value)) status = Native.mobmind_agent_set_squad(Crowd.Pointer, LiveId, name);
                Crowd.Accept(status);
            }
        }

        /// <summary>Whether it holds a token.</summary>
        public bool HoldsToken(string token)
        {
            bool held;
            fixed (byte* name = Crowd.Encode(token)) Crowd.Check(Native.mobmind_agent_holds_token(Crowd.Pointer, LiveId, name, &held));
            return held;
        }

        /// <summary>Implements a task for this agent, in place of what its crowd has for it.</summary>
        public void AddTask(string task, ITask code) => AddCode(task, code);

        /// <summary>
        /// Implements a task as an iterator. It yields null to wait for a step, or an iterator to run that. Reaching
        /// its end is success, and on a cancel its <c>finally</c> blocks run.
        /// </summary>
        public void AddTask(string task, Func<TaskRun, IEnumerator> code) => AddCode(task, code);

        /// <summary>Its running tasks.</summary>
        public TaskRun[] RunningTasks() => Array.ConvertAll(ListTasks(), task => FindRun(task.ticket) ?? Describe(task));

        /// <summary>For a crowd that keeps its log: says that a task has succeeded, perhaps with a result.</summary>
        public void Finish(uint ticket, Value? result = null)
        {
            MobmindAny native = result?.ToNative(Crowd.Texts) ?? default(MobmindAny);
            Crowd.Answer(this, ticket, FindRun(ticket), true, result == null ? null : &native);
        }

        /// <summary>For a crowd that keeps its log: says that a task has failed.</summary>
        public void Fail(uint ticket) => Crowd.Answer(this, ticket, FindRun(ticket), false, null);

        internal TaskRun FindRun(uint ticket)
        {
            for (int i = 0; Runs != null && i < Runs.Count; i++)
                if (Runs[i].Ticket == ticket) return Runs[i];
            return null;
        }

        void AddCode(string task, object code)
        {
            TaskCode.Add(Crowd, task, code);
            Body?.LeaveTasks();
        }

        MobmindTask[] ListTasks()
        {
            UIntPtr count = UIntPtr.Zero;
            Native.mobmind_agent_tasks(Crowd.Pointer, LiveId, null, UIntPtr.Zero, &count);
            MobmindTask[] tasks = count == UIntPtr.Zero ? Array.Empty<MobmindTask>() : new MobmindTask[(int)count];
            fixed (MobmindTask* all = tasks) Crowd.Check(Native.mobmind_agent_tasks(Crowd.Pointer, LiveId, all, count, &count));
            return tasks;
        }

        internal TaskRun Describe(MobmindTask task)
        {
            var arguments = default(Payload);
            for (uint i = 0; i < task.value_count && i < Payload.MostFields; i++)
            {
                MobmindAny value;
                Crowd.Check(Native.mobmind_agent_task_value(Crowd.Pointer, LiveId, task.ticket, (UIntPtr)i, &value));
                arguments.Add(Value.From(value, Crowd.Texts));
            }
            return new TaskRun(this, Crowd.TextOf(task.name), task.ticket, arguments) { Age = task.age, IsRestored = true };
        }
    }
}
