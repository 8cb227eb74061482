id: access/foreign-key
title: A record that a form refers to by its id is the caller's
severity: medium
cwe: [639, 863, 862]
opens: reference.accepted
if: {model.held: application}
unless: {reference.narrowed: file, handler.for-staff: function}
same: MODEL
per: file
labels: {model.held: Such records have an owner at}
facts:
  # Each of these accepts any row of the table.
  reference.accepted:
    - {string: '(^|\|)exists:(?P<MODEL>[a-z]+?)s,id($|\|)', where_not: &not-for-members {FILE: 'admin|filament|nova', MODEL: '^(user|team|tenant)$'}}
    - {string: '^:(?P<MODEL>[a-z]+)_id$', where_not: *not-for-members, if: {fields.permitted: around}}
    - {call: 'PrimaryKeyRelatedField|Model(Multiple)?ChoiceField', where: {ARGS: 'queryset\s*=\s*(?P<MODEL>\w+)\.objects\.all\(\)'}, where_not: *not-for-members}
  fields.permitted:
    - call: 'permit|expect'
  model.held:
    - fact: model.tenanted
  reference.narrowed:
    - text: '\.(?P<MODEL>[a-z]+?)s\.([\w.]+\.)?(find|exists|where)|\bdef validate_\w+|\]\.queryset\s*='
    - {call: '^(?P<MODEL>\w+)\.(where|find\w*)'}
subject: $MODEL that the request names
action: Accept only a $MODEL of the caller's own.
risk: A signed-in person can attach another tenant's record to their own, and so read or change it.
examples:
  open:
    - before: &model
        app/models/ledger.rb: |
          class Ledger < ApplicationRecord
            belongs_to :company
          end
      files:
        app/controllers/entries_controller.rb: |
          class EntriesController < ApplicationController
            def create
              Current.company.entries.create!(params.require(:entry).permit(:amount, :ledger_id))
            end
          end
  closed:
    - before: *model
      files:
        app/controllers/entries_controller.rb: |
          class EntriesController < ApplicationController
            def create
              Current.company.ledgers.find(params[:entry][:ledger_id])
              Current.company.entries.create!(params.require(:entry).permit(:amount, :ledger_id))
            end
          end
