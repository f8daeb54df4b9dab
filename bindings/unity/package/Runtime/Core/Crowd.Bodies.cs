using System;
using System.Collections.Generic;
using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>Hears of a task that a body could not do. A mistake is one for which the scene or the brain needs mending.</summary>
    public delegate void TroubleHandler(Agent agent, string text, bool isMistake);

    // The bodies' part in a step, and in a spawn.
    public sealed unsafe partial class Crowd
    {
        readonly Dictionary<string, bool> standardTasks = new Dictionary<string, bool>();
        MobmindNotice[] notices = Array.Empty<MobmindNotice>();
        bool hasBodies;
        bool isAsking;

        /// <summary>A body's task has failed, or has given up one of its goals.</summary>
        public event TroubleHandler Troubled;

        /// <summary>What its bodies sense and go to. Set it before the first is made.</summary>
        public Targets Targets { get; set; }

        internal IEnumerable<string> TaskNames => taskCode.Names;

        MobmindTargets* TargetsPointer => (Targets ?? throw LacksTargets()).Pointer;

        /// <summary>The groups that its brain looks for, by the names of the senses.</summary>
        public IReadOnlyDictionary<string, string> Senses()
        {
            UIntPtr count = UIntPtr.Zero;
            Native.mobmind_crowd_senses(Pointer, null, UIntPtr.Zero, &count);
            var senses = new MobmindSense[(int)count];
            fixed (MobmindSense* all = senses) Check(Native.mobmind_crowd_senses(Pointer, all, count, &count));
            var groups = new Dictionary<string, string>();
            foreach (MobmindSense sense in senses) groups[Texts.Decode(sense.name)] = Texts.Decode(sense.group);
            return groups;
        }

        /// <summary>Lets every body within a distance of a point hear a noise there, in the next step.</summary>
        public void Noise(BodyPoint at, float within) => Check(Native.mobmind_crowd_noise(Pointer, at.Native, within));

        /// <summary>Gives a new body to an agent that exists.</summary>
        internal void MakeBody(Agent agent, BodyOptions options)
        {
            // A trial, so that faulty options leave the old body as it is.
            try { Draft(options); }
            finally { DropDraft(); }
            Body.Make(this, agent.LiveId, options);
            Embody(agent, options);
        }

        /// <summary>Makes a body for the next spawn, or for that agent's restart, and lets it look round.</summary>
        internal void LookRound(BodyOptions options, ulong agent, MobmindSetting* settings, int count)
        {
            Draft(options);
            Check(Native.mobmind_body_first_look(Pointer, TargetsPointer, agent, settings, (UIntPtr)count));
            AnswerQueries(options.Answer);
        }

        /// <summary>So that a later spawn does not get a body that was not used.</summary>
        internal void DropDraft()
        {
            if (!handle.IsClosed && !isAsking) Native.mobmind_body_remove(Pointer, 0);
        }

        internal void Embody(Agent agent, BodyOptions options)
        {
            hasBodies = true;
            agent.Body = agent.Body ?? new Body(agent);
            agent.Body.Answer = options.Answer;
            agent.Body.LeaveTasks();
        }

        void Draft(BodyOptions options)
        {
            if (options == null) throw new ArgumentNullException(nameof(options));
            RefuseInAnswer();
            if (Targets == null) throw LacksTargets();
            Body.Make(this, 0, options);
        }

        void RefuseInAnswer()
        {
            if (isAsking) throw new InvalidOperationException("No agent or body can be made while a query is being answered.");
        }

        bool IsBodys(Agent agent, string task)
        {
            if (agent.Body == null || taskCode.Has(task) || agent.TaskCode.Has(task)) return false;
            if (standardTasks.TryGetValue(task, out bool known)) return known;
            bool isStandard;
            fixed (byte* name = Encode(task)) Check(Native.mobmind_crowd_is_standard_task(Pointer, name, &isStandard));
            return standardTasks[task] = isStandard;
        }

        void Sense(double seconds)
        {
            Check(Native.mobmind_crowd_sense(Pointer, TargetsPointer, seconds));
            AnswerQueries(null);
        }

        void Act()
        {
            Check(Native.mobmind_crowd_act(Pointer, TargetsPointer));
            AnswerQueries(null);
            if (Troubled != null) AnnounceTroubles();
        }

        /// <summary>What an answer throws waits for the end of the step, which must not be left half done.</summary>
        void AnswerQueries(BodyQueryHandler ofNewborn)
        {
            bool wasInHandler = IsInHandler;
            IsInHandler = isAsking = true;
            try
            {
                MobmindQuery* queries;
                UIntPtr count;
                do
                {
                    Check(Native.mobmind_crowd_next_queries(Pointer, TargetsPointer, &queries, &count));
                    for (int i = 0; i < (int)count; i++)
                    {
                        BodyQueryHandler answer = queries[i].agent == 0 ? ofNewborn : AgentOf(queries[i].agent)?.Body?.Answer;
                        var query = new BodyQuery(queries[i], Texts);
                        try { answer?.Invoke(ref query); }
                        catch (Exception error) { Keep(error); }
                        // The array is the native crowd's.
                        if (handle.IsClosed) throw new ObjectDisposedException(nameof(Crowd));
                        queries[i] = query.Native;
                    }
                }
                while (count != UIntPtr.Zero);
            }
            finally
            {
                IsInHandler = wasInHandler;
                isAsking = false;
            }
        }

        void AnnounceTroubles()
        {
            UIntPtr count = UIntPtr.Zero;
            Native.mobmind_crowd_notices(Pointer, null, UIntPtr.Zero, &count);
            if (count == UIntPtr.Zero) return;
            if (notices.Length < (int)count) notices = new MobmindNotice[(int)count * 2];
            fixed (MobmindNotice* all = notices) Check(Native.mobmind_crowd_notices(Pointer, all, count, &count));
            IsInHandler = true;
            for (int i = 0; i < (int)count; i++)
            {
                Agent agent = AgentOf(notices[i].agent);
                try { if (agent != null) Troubled?.Invoke(agent, Texts.Decode(notices[i].text), notices[i].is_mistake); }
                catch (Exception error) { Keep(error); }
            }
            IsInHandler = false;
        }

        static Exception LacksTargets() => new InvalidOperationException("A crowd with bodies needs Targets.");

        Agent AgentOf(ulong id) => Find(id, (int)Native.mobmind_agent_row(id));
    }
}
