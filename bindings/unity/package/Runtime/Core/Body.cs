using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>What the game should do with a body in this step. Every number is finite.</summary>
    public unsafe struct BodyMotion
    {
        readonly MobmindMotion native;

        internal BodyMotion(MobmindMotion native, Texts texts)
        {
            this.native = native;
            Animation = native.animation == null ? null : texts.Decode(native.animation);
        }

        /// <summary>For the whole step. Gravity, pushes and the agent's time scale are in it.</summary>
        public BodyPoint Velocity => new BodyPoint(native.velocity);

        /// <summary>Where that velocity leads, for a game without collisions.</summary>
        public BodyPoint Position => new BodyPoint(native.position);

        /// <summary>The way that it faces.</summary>
        public BodyPoint Facing => new BodyPoint(native.facing);

        /// <summary>Whether the game may bend the velocity to avoid other bodies.</summary>
        public bool Avoids => native.avoids;

        /// <summary>The move that is running is the game's own, so leave the velocity to that.</summary>
        public bool IsReplaced => native.is_replaced;

        /// <summary>What the last <c>play</c> started, until it ends or is cancelled; or null.</summary>
        public string Animation { get; }

        /// <summary>Start the animation now: it is new, or the body has just been restored.</summary>
        public bool AnimationStarts => native.animation_starts;

        /// <summary>The seconds of it that have been played, at normal speed.</summary>
        public float AnimationPosition => native.animation_position;

        /// <summary>How fast it plays.</summary>
        public float AnimationSpeed => native.animation_speed;

        /// <summary>The seconds over which it fades in.</summary>
        public float AnimationBlend => native.animation_blend;
    }

    /// <summary>Senses and runs the standard tasks for an agent. Give it its pose before each step, and apply its motion after.</summary>
    public sealed unsafe class Body
    {
        readonly Agent agent;

        internal Body(Agent agent) => this.agent = agent;

        /// <summary>What to do with it, after a step.</summary>
        public BodyMotion Motion
        {
            get
            {
                MobmindMotion motion;
                Crowd.Check(Native.mobmind_body_motion(Crowd.Pointer, agent.LiveId, &motion));
                return new BodyMotion(motion, Crowd.Texts);
            }
        }

        internal BodyQueryHandler Answer { get; set; }

        Crowd Crowd => agent.Crowd;

        /// <summary>Says where it has got to, and what collisions have left of its velocity.</summary>
        public void SetPose(BodyPoint position, BodyPoint velocity, bool onFloor = true) =>
            Crowd.Check(Native.mobmind_body_set_pose(Crowd.Pointer, agent.LiveId, position.Native, velocity.Native, onFloor));

        /// <summary>Turns it at once.</summary>
        public void SetFacing(BodyPoint way) => Crowd.Check(Native.mobmind_body_set_facing(Crowd.Pointer, agent.LiveId, way.Native));

        /// <summary>Gives it another ring of waypoints.</summary>
        public void SetWaypoints(IEnumerable<BodyPoint> waypoints) => SetWaypoints(Crowd, agent.LiveId, waypoints);

        /// <summary>Makes one of its senses look for another group than the brain's; with null, for that again.</summary>
        public void SetGroup(string sense, string group) => SetGroup(Crowd, agent.LiveId, sense, group);

        /// <summary>Knocks it back. This velocity is added to that of its moves, and dies away by itself.</summary>
        public void Push(BodyPoint velocity) => Crowd.Check(Native.mobmind_body_push(Crowd.Pointer, agent.LiveId, velocity.Native));

        /// <summary>Says that an entity touches it: once when that begins, or before each step while it lasts.</summary>
        public void Touch(ulong other) => Crowd.Check(Native.mobmind_body_touch(Crowd.Pointer, agent.LiveId, other));

        /// <summary>Says that its animation has ended, if the game could not give the length.</summary>
        public void EndAnimation() => Crowd.Check(Native.mobmind_body_end_animation(Crowd.Pointer, agent.LiveId));

        /// <summary>Saves all that it remembers. Keep that with its agent's save, or its crowd's.</summary>
        public byte[] Save() =>
            Crowd.ReadBytes((crowd, buffer, capacity, count) => Native.mobmind_body_save(crowd, agent.LiveId, buffer, capacity, count));

        /// <summary>Goes back to a save. Restore the agent first.</summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* all = &MemoryMarshal.GetReference(bytes))
                Crowd.Check(Native.mobmind_body_restore(Crowd.Pointer, agent.LiveId, all, (UIntPtr)bytes.Length));
            LeaveTasks();
        }

        /// <summary>Code that the game has for a standard task takes the body's place.</summary>
        internal void LeaveTasks()
        {
            foreach (string task in agent.TaskCode.Names.Concat(Crowd.TaskNames))
                fixed (byte* name = Crowd.Encode(task)) Crowd.Check(Native.mobmind_body_leave_task(Crowd.Pointer, agent.LiveId, name, true));
        }

        /// <summary>Makes the native body of an agent, or with 0, of one to come.</summary>
        internal static void Make(Crowd crowd, ulong id, BodyOptions options)
        {
            crowd.Check(Native.mobmind_body_new(crowd.Pointer, id, options.Entity, (uint)options.Space, options.Radius, options.Position.Native));
            Action<MobmindFigure, float?> set = (figure, value) =>
            {
                if (value != null) crowd.Check(Native.mobmind_body_set(crowd.Pointer, id, (uint)figure, value.Value));
            };
            set(MobmindFigure.Feet, options.Feet);
            set(MobmindFigure.Eyes, options.Eyes);
            set(MobmindFigure.Speed, options.Speed);
            set(MobmindFigure.Gravity, options.Gravity);
            set(MobmindFigure.TurnRate, options.TurnRate);
            set(MobmindFigure.PushDrag, options.PushDrag);
            crowd.Check(Native.mobmind_body_set_facing(crowd.Pointer, id, options.Facing.Native));
            SetWaypoints(crowd, id, options.Waypoints);
            foreach (KeyValuePair<string, string> own in options.Groups) SetGroup(crowd, id, own.Key, own.Value);
        }

        static void SetWaypoints(Crowd crowd, ulong id, IEnumerable<BodyPoint> waypoints)
        {
            MobmindPoint[] points = waypoints.Select(point => point.Native).ToArray();
            fixed (MobmindPoint* all = points) crowd.Check(Native.mobmind_body_set_waypoints(crowd.Pointer, id, all, (UIntPtr)points.Length));
        }

        static void SetGroup(Crowd crowd, ulong id, string sense, string group)
        {
            fixed (byte* name = crowd.Encode(sense), own = group == null ? null : Utf8.Encode(group))
                crowd.Check(Native.mobmind_body_set_group(crowd.Pointer, id, name, own));
        }
    }
}
