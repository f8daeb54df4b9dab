using System;
using System.Collections.Generic;
using UnityEngine;

namespace Mobmind
{
    /// <summary>Plays the states of an animator's first layer: that of the brain's state, or what <c>play</c> asks for.</summary>
    sealed class BodyAnimator
    {
        struct Clip
        {
            /// <summary>The hash of the animator's state, if it has one.</summary>
            public int? State;
            /// <summary>Zero if it loops.</summary>
            public float? Length;
        }

        readonly Animator animator;
        readonly Dictionary<string, Clip> clips = new Dictionary<string, Clip>();
        int? ofState;
        bool isDue, isPlaying;

        public BodyAnimator(Animator animator) => this.animator = animator;

        // One that is inactive, or has yet to wake, knows none of its states.
        bool IsReady => animator != null && animator.isActiveAndEnabled && animator.isInitialized && animator.runtimeAnimatorController != null;

        public void Answer(ref BodyQuery query)
        {
            Clip clip = Find(query.Animation);
            if (clip.State == null || clip.Length == null) query.Answer(false);
            else query.AnswerLength(clip.Length.Value);
        }

        public void Enter(Agent agent, string path)
        {
            int? state = IsReady && agent.IsAlive ? Find(agent.TextData("animation") ?? path).State : null;
            isDue |= state != null && state != ofState;
            ofState = state ?? ofState;
        }

        public void Show(BodyMotion motion, float timeScale)
        {
            if (!IsReady) return;
            bool wasPlaying = isPlaying;
            isPlaying = motion.Animation != null;
            animator.speed = isPlaying ? motion.AnimationSpeed : timeScale;
            int? state = !isPlaying ? (isDue || wasPlaying ? ofState : null) : motion.AnimationStarts ? Find(motion.Animation).State : null;
            if (state != null) animator.CrossFadeInFixedTime(state.Value, motion.AnimationBlend, 0, motion.AnimationPosition);
            isDue = false;
        }

        Clip Find(string path)
        {
            if (!IsReady) return default(Clip);
            if (clips.TryGetValue(path, out Clip known)) return known;
            string name = path.Substring(path.LastIndexOf('.') + 1);
            string capitalised = string.Concat(Array.ConvertAll(name.Split('_'), word => word == "" ? "" : char.ToUpperInvariant(word[0]) + word.Substring(1)));
            AnimationClip own = Array.Find(animator.runtimeAnimatorController.animationClips, each =>
                string.Equals(each.name.Replace("_", "").Replace(" ", ""), capitalised, StringComparison.OrdinalIgnoreCase));
            var clip = new Clip { State = StateOf(name) ?? StateOf(capitalised) };
            if (own != null) clip = new Clip { State = clip.State ?? StateOf(own.name), Length = own.isLooping ? 0 : own.length };
            return clips[path] = clip;
        }

        int? StateOf(string name)
        {
            int hash = Animator.StringToHash(animator.GetLayerName(0) + "." + name);
            return animator.HasState(0, hash) ? hash : (int?)null;
        }
    }
}
