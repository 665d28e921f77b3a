category: Organization

resources:
  organization_role:
    description: A set of capabilities that members can be given. The four built-in roles can only be read.
    operations:
      create: createOrganizationRole
      read: getOrganizationRole
      update: updateOrganizationRole
      delete: deleteOrganizationRole
      list: listOrganizationRoles
    gone_when: { type: builtin }
    attributes:
      name: { trimmed: true }
      capabilities: { unordered: true }
      created_at: { stable: true }
    ignore:
      type: Always `custom`.
  organization_group:
    description: A named set of members. `runpod_organization_group_member` puts people in it.
    operations:
      create: createOrganizationGroup
      read: getOrganizationGroup
      update: updateOrganizationGroup
      delete: deleteOrganizationGroup
      list: listOrganizationGroups
    attributes:
      name: { trimmed: true }
      created_at: { stable: true }
    ignore:
      memberCount: Other resources change it, so it would only be drift. The data source has it.
  organization_group_member:
    description: Puts one member of the organization in one group.
    operations:
      create: addOrganizationGroupMember
      delete: removeOrganizationGroupMember
      list: listOrganizationGroupMembers
    attributes:
      user_id: { api: userId, read: id }
      id:
        type: string
        format: "${group_id}/${user_id}"
        description: The two arguments, joined as `terraform import` takes them.
  organization_member:
    description: The role of somebody who has joined the organization. People join through a `runpod_organization_invite`.
    operations:
      create: updateOrganizationUser
      read: getOrganizationUser
      update: updateOrganizationUser
      delete: { operation: deleteOrganizationUser, when: { remove_on_destroy: true } }
      list: listOrganizationUsers
    label: email
    attributes:
      user_id: { api: id, description: The id of the member. }
      id: { type: string, format: "${user_id}", description: The same as `user_id`. }
      role_id: &role
        api: role.id
        required: true
        description: "`builtin:admin`, `builtin:dev`, `builtin:billing`, `builtin:basic`, or the id of a custom role."
      email: { stable: true }
      remove_on_destroy:
        type: bool
        local: true
        default: false
        send_default: true
        description: >-
          Whether a destroy removes the person from the organization, which only a new invitation undoes. Otherwise
          they stay, with the role that they have.
    ignore:
      groups: Managed by `runpod_organization_group_member`.
  organization_invite:
    description: >-
      An invitation by email to join the organization. One that expires is sent again. One that is accepted stays in
      state and has no further effect: `runpod_organization_member` manages the member.
    operations:
      create: createOrganizationInvite
      read: getOrganizationInvite
      delete: deleteOrganizationInvite
      list: listOrganizationInvites
    label: email
    becomes: { list: listOrganizationUsers, field: email }
    rules:
      - refuse: { email: { pattern: '[A-Z]' } }
        statement: Write `email` in lower case, as the API stores it.
        message: The API stores `email` in lower case, so write it so, or wrap it in `lower()`.
    attributes:
      role_id: *role

data_sources:
  organization:
    description: Reads the organization that the API key acts for, and the key's own role and groups in it.
    operations: { read: getOrganization }
  organization_members:
    description: Lists the organization's members, with their roles and groups.
    operations: { list: listOrganizationUsers }
    as: members
    filters: { email: email, role_id: role.id }
  organization_invites:
    description: Lists the invitations that are still pending.
    operations: { list: listOrganizationInvites }
  organization_role:
    description: Reads one role, built-in or custom, by id or by name.
    operations: { read: getOrganizationRole, list: listOrganizationRoles }
  organization_roles:
    description: Lists the organization's roles, built-in and custom.
    operations: { list: listOrganizationRoles }
  organization_capabilities:
    description: Lists what a role can be allowed to do. A capability is a family and a verb, joined by a colon.
    operations: { read: getOrganizationRoleCapabilities }
  organization_group:
    description: Reads one group, by id or by name.
    operations: { read: getOrganizationGroup, list: listOrganizationGroups }
  organization_groups:
    description: Lists the organization's groups.
    operations: { list: listOrganizationGroups }
