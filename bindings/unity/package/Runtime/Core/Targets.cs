using System;
using System.Globalization;
using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>A position, a velocity or a direction. In 2D, Z is 0.</summary>
    public struct BodyPoint
    {
        /// <summary>A point of these numbers.</summary>
        public BodyPoint(float x, float y, float z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }

        internal BodyPoint(MobmindPoint point) : this(point.x, point.y, point.z) { }

        /// <summary>Its first number.</summary>
        public float X { get; }

        /// <summary>Its second number.</summary>
        public float Y { get; }

        /// <summary>Its third number.</summary>
        public float Z { get; }

        internal MobmindPoint Native => new MobmindPoint { x = X, y = Y, z = Z };

        /// <inheritdoc/>
        public override string ToString() => string.Format(CultureInfo.InvariantCulture, "{0},{1},{2}", X, Y, Z);
    }

    /// <summary>
    /// Where the entities are that bodies can sense and go to, and their groups. One serves all the crowds of a
    /// world, as their <see cref="Crowd.Targets"/>. It needs no saving.
    /// </summary>
    public sealed unsafe class Targets : IDisposable
    {
        readonly TargetsHandle handle;
        byte[] encoded;

        /// <summary>None yet.</summary>
        public Targets()
        {
            Library.Require();
            MobmindTargets* targets;
            Check(Native.mobmind_targets_new(&targets));
            handle = new TargetsHandle(targets);
        }

        /// <summary>Valid while this is reachable.</summary>
        internal MobmindTargets* Pointer => handle.Pointer;

        /// <summary>
        /// Adds an entity, or moves it. Its facing serves <c>pick_point</c>, bodies touch it within its radius, and
        /// rays are aimed at that height above it.
        /// </summary>
        public void Place(ulong entity, BodyPoint position, BodyPoint facing = default(BodyPoint), float radius = 0, float height = 0) =>
            Check(Native.mobmind_targets_place(Pointer, entity, position.Native, facing.Native, radius, height));

        /// <summary>Says that an entity is gone. It leaves its groups, and becomes none for agents with bodies.</summary>
        public void Remove(ulong entity) => Check(Native.mobmind_targets_remove(Pointer, entity));

        /// <summary>Puts a placed entity in a group.</summary>
        public void Join(ulong entity, string group) => SetMember(entity, group, true);

        /// <summary>Takes an entity out of a group.</summary>
        public void Leave(ulong entity, string group) => SetMember(entity, group, false);

        /// <summary>Frees its native memory now, rather than when it is collected.</summary>
        public void Dispose() => handle.Dispose();

        void SetMember(ulong entity, string group, bool isMember)
        {
            fixed (byte* name = Utf8.Encode(group, ref encoded)) Check(Native.mobmind_targets_set_member(Pointer, entity, name, isMember));
        }

        void Check(MobmindStatus status)
        {
            if (status != MobmindStatus.Ok) throw MobmindException.Last(status);
            GC.KeepAlive(handle);
        }
    }
}
