#nullable enable
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    // The hierarchy and stable ids. Where there is no such entity, the result is the null handle.
    public sealed unsafe partial class World
    {
        public void SetParent(Entity child, Entity parent) => Check(retick_set_parent(Writable, child, parent));

        public Entity Parent(Entity entity) => Relative(entity, Relation.Parent);

        public Entity FirstChild(Entity entity) => Relative(entity, Relation.FirstChild);

        public Entity NextSibling(Entity entity) => Relative(entity, Relation.NextSibling);

        public void DestroySubtree(Entity root) => Check(retick_destroy_subtree(Writable, root));

        public StableId AssignStableId(Entity entity, ulong? key = null)
        {
            StableId id;
            ulong given = key ?? 0;
            Check(retick_assign_stable_id(Writable, entity, key.HasValue ? &given : null, (ulong*)&id));
            return id;
        }

        public Entity FindEntity(StableId id)
        {
            Entity entity = default;
            Check(retick_find_entity(Handle, id.Value, &entity));
            return entity;
        }

        private Entity Relative(Entity entity, Relation relation)
        {
            Entity relative = default;
            Check(retick_relative(Handle, entity, relation, &relative));
            return relative;
        }
    }
}
