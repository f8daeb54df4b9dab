using System;
using System.Collections;
using System.Collections.Generic;

namespace Mobmind
{
    /// <summary>One run of a task that is written as an iterator.</summary>
    sealed class IteratorTask : ITask
    {
        readonly Func<TaskRun, IEnumerator> begin;
        readonly Stack<IEnumerator> nested = new Stack<IEnumerator>();
        bool isAdvancing;

        public IteratorTask(Func<TaskRun, IEnumerator> begin) => this.begin = begin;

        public void OnStart(TaskRun run)
        {
            nested.Push(begin(run));
            OnUpdate(run, 0);
        }

        public void OnUpdate(TaskRun run, float seconds)
        {
            isAdvancing = true;
            try { Advance(run); }
            finally { isAdvancing = false; }
            if (!run.IsRunning) Dispose();
        }

        public void OnCancel(TaskRun run) => Dispose();

        /// <summary>Runs the iterators' <c>finally</c> blocks. One that is under way does that once it has yielded.</summary>
        public void Dispose()
        {
            while (!isAdvancing && nested.Count > 0) (nested.Pop() as IDisposable)?.Dispose();
        }

        void Advance(TaskRun run)
        {
            while (run.IsRunning)
            {
                if (nested.Count == 0) run.Finish();
                else if (!nested.Peek().MoveNext()) nested.Pop();
                else if (nested.Peek().Current is IEnumerator inner) nested.Push(inner);
                else if (nested.Peek().Current == null) return;
                else
                {
                    throw new NotSupportedException(
                        $"The task `{run.Name}` yielded a {nested.Peek().Current.GetType().Name}. Yield null to wait for a step, or an iterator.");
                }
            }
        }
    }
}
