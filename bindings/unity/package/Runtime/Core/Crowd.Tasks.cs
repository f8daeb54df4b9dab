using System;
using System.Collections;
using System.Collections.Generic;
using Mobmind.Interop;

namespace Mobmind
{
    // Running the code of tasks. Starts and cancels are hooks; updates come after all hooks of a step.
    public sealed unsafe partial class Crowd
    {
        // In the order of their starts. Those that have ended are dropped before each step.
        readonly List<TaskRun> runs = new List<TaskRun>();
        readonly Queue<Agent> doubted = new Queue<Agent>();
        readonly HashSet<string> unimplemented = new HashSet<string>();
        TaskTable taskCode;
        byte[] encodedField;
        int nextUpdate, updatesDue;
        MobmindTask[] listed = Array.Empty<MobmindTask>();

        /// <summary>Implements a task for every agent that has no code of its own for it.</summary>
        public void AddTask(string task, ITask code) => AddCode(task, code);

        /// <inheritdoc cref="Agent.AddTask(string, Func{TaskRun, IEnumerator})"/>
        public void AddTask(string task, Func<TaskRun, IEnumerator> code) => AddCode(task, code);

        /// <summary>Whether it or any of its agents has been given code for a task.</summary>
        internal bool HasTaskCode { get; set; }

        internal int FindField(string task, string field)
        {
            UIntPtr index;
            fixed (byte* name = Encode(task), own = Utf8.Encode(field, ref encodedField))
                Check(Native.mobmind_crowd_find_task_field(Pointer, name, own, &index));
            return (int)index;
        }

        internal uint TicketOf(MobmindEntry* entry)
        {
            uint ticket;
            Check(Native.mobmind_entry_ticket(Pointer, entry, &ticket));
            return ticket;
        }

        internal void Answer(Agent agent, uint ticket, TaskRun run, bool succeeded, MobmindAny* result)
        {
            bool counts = agent.IsAlive && !IsReplica;
            if (counts && IsInHandler)
            {
                if (succeeded) Check(Native.mobmind_agent_request_finish(Pointer, agent.Id, ticket, result));
                // A result is checked later, when no code is left to try again. If it is taken, this comes too late to count.
                if (!succeeded || result != null) Check(Native.mobmind_agent_request_fail(Pointer, agent.Id, ticket));
            }
            else if (counts)
            {
                Accept(succeeded ? Native.mobmind_agent_finish(Pointer, agent.Id, ticket, result) : Native.mobmind_agent_fail(Pointer, agent.Id, ticket));
            }
            if (run != null) run.IsRunning = false;
            // A replica keeps it until its authority has ended it too, or it would be handed back.
            if (!IsReplica) agent.Runs?.Remove(run);
            try { (run?.Code as IteratorTask)?.Dispose(); }
            catch (Exception error) { Keep(error); }
            Flush();
        }

        void AddCode(string task, object code)
        {
            taskCode.Add(this, task, code);
            if (hasBodies) foreach (Agent agent in Agents) agent.Body?.LeaveTasks();
        }

        void Start(Agent agent, MobmindEntry* entry)
        {
            if (!IsBodys(agent, TextOf(entry->name))) Start(new TaskRun(agent, TextOf(entry->name), TicketOf(entry), Payload.From(this, entry)));
        }

        void Start(TaskRun run)
        {
            Agent agent = run.Agent;
            run.Code = agent.TaskCode.Make(run.Name) ?? taskCode.Make(run.Name);
            if (run.Code == null)
            {
                if (!IsReplica && unimplemented.Add(run.Name))
                    Keep(new MobmindException(ErrorKind.UnimplementedTask, $"nothing implements the task `{run.Name}`, so it fails: call AddTask, or for a standard task give the agent a body"));
                run.Fail();
                return;
            }
            (agent.Runs = agent.Runs ?? new List<TaskRun>()).Add(run);
            runs.Add(run);
            try { run.Code.OnStart(run); }
            catch (Exception error) { Abandon(run, error); }
        }

        void Abandon(TaskRun run, Exception error)
        {
            Keep(error);
            run.Fail();
        }

        void Cancel(TaskRun run)
        {
            if (run == null) return;
            run.Agent.Runs.Remove(run);
            if (!run.IsRunning) return;
            run.IsRunning = false;
            try { run.Code.OnCancel(run); }
            catch (Exception error) { Keep(error); }
        }

        void CancelAll(Agent agent)
        {
            while (agent.Runs?.Count > 0) Cancel(agent.Runs[0]);
        }

        /// <summary>Has the next flush look at an agent whose tasks may have changed without a word in the log.</summary>
        void Doubt(Agent agent)
        {
            if (!keepsLog) doubted.Enqueue(agent);
        }

        void DoubtAll()
        {
            foreach (Agent agent in Agents) Doubt(agent);
        }

        /// <summary>Cancels the runs that an agent no longer has, and starts those that have no code under way.</summary>
        void Reconcile(Agent agent)
        {
            if (!agent.IsAlive) return;
            UIntPtr count = UIntPtr.Zero;
            Native.mobmind_agent_tasks(Pointer, agent.Id, null, UIntPtr.Zero, &count);
            if (listed.Length < (int)count) listed = new MobmindTask[(int)count * 2];
            fixed (MobmindTask* all = listed) Check(Native.mobmind_agent_tasks(Pointer, agent.Id, all, count, &count));

            for (int i = (agent.Runs?.Count ?? 0) - 1; i >= 0 && agent.IsAlive; i--)
                if (i < agent.Runs.Count && !IsListed(agent.Runs[i], (int)count)) Cancel(agent.Runs[i]);
            for (int i = 0; i < (int)count && agent.IsAlive; i++)
            {
                string name = TextOf(listed[i].name);
                bool isWanted = !IsReplica || taskCode.Has(name) || agent.TaskCode.Has(name);
                if (isWanted && !IsBodys(agent, name) && agent.FindRun(listed[i].ticket) == null) Start(agent.Describe(listed[i]));
            }
        }

        bool IsListed(TaskRun run, int count)
        {
            for (int i = 0; i < count; i++)
                if (listed[i].ticket == run.Ticket && TextOf(listed[i].name) == run.Name) return true;
            return false;
        }

        void ScheduleUpdates()
        {
            runs.RemoveAll(run => !run.IsRunning);
            nextUpdate = 0;
            updatesDue = runs.Count;
        }

        /// <summary>Does one piece of work for tasks, if any is due.</summary>
        bool ServeTasks()
        {
            if (doubted.Count > 0) Reconcile(doubted.Dequeue());
            else if (nextUpdate < updatesDue) Update(runs[nextUpdate++]);
            else return false;
            return true;
        }

        void Update(TaskRun run)
        {
            if (!run.IsRunning || !run.Agent.IsAlive || run.Agent.IsPaused) return;
            run.DeltaTime = stepSeconds * run.Agent.TimeScale;
            run.Age += run.DeltaTime;
            try { run.Code.OnUpdate(run, run.DeltaTime); }
            catch (Exception error) { Abandon(run, error); }
        }
    }
}
